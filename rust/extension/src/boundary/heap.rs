//! Giving freed memory back to the system.

/// glibc keeps every freed page that lies below one in use, so without this the game stays as large as it was
/// at its busiest. Other allocators return such pages by themselves.
pub fn release_free_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: This is glibc's signature, and the function may be called from any thread with any argument.
        #[allow(unsafe_code, reason = "a C function can only be declared unsafely")]
        unsafe extern "C" {
            safe fn malloc_trim(pad: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
