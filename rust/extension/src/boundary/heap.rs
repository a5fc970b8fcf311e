//! Gives freed memory back to the system.

/// Asks glibc to return its free pages. It otherwise keeps every free page below one that is in
/// use, so the game would stay at its peak size. Other allocators need no help.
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
