//! Exchanging files with other programs. The modules beside `import` and `export` are shared by both.

mod attack_bonuses;
mod bundle;
mod export;
mod foundry_keys;
mod import;
mod lenient;
mod vocabulary;

pub use self::bundle::{export_bundle, import_bundle};
pub use self::export::{export_foundry_actor, export_native};
pub use self::import::{ImportError, ImportResult, import};
