//! What every entry in a list of content has, and how an entry is looked up.

use std::borrow::Borrow;

use kernel::text::Text;

/// A content entry with an id, a name and a blurb.
pub trait Definition {
    /// What the entry is looked up by: a type from `ids.rs`, or `str` where the rules fix the ids.
    type Id: Borrow<str> + ?Sized;

    /// The id as it is written in content.
    fn id(&self) -> &str;
    /// The name that a player sees.
    fn name(&self) -> Text;
    /// The description that a player sees.
    fn blurb(&self) -> Text;
}

/// Looks up the definitions in a list by id.
pub trait Catalogue<T: Definition> {
    /// The entry with this id, or `None` if there is none, as when its mod is switched off.
    fn by_id(&self, id: &T::Id) -> Option<&T>;
    /// The name of the entry with this id, or the id itself if there is no such entry.
    fn name_of(&self, id: &T::Id) -> Text;
}

impl<T: Definition> Catalogue<T> for [T] {
    fn by_id(&self, id: &T::Id) -> Option<&T> {
        let id: &str = id.borrow();
        self.iter().find(|definition| definition.id() == id)
    }

    fn name_of(&self, id: &T::Id) -> Text {
        self.by_id(id)
            .map_or_else(|| Text::verbatim(Borrow::<str>::borrow(id)), T::name)
    }
}

/// Declares a [`Definition`] with further fields, as in `definition!(FoeDef(FoeId) { threat: u8 })`.
/// Without a type in brackets, its id is a plain string.
macro_rules! definition {
    ($(#[$doc:meta])* $name:ident { $($fields:tt)* }) => {
        definition!(@declare $(#[$doc])* $name(String, str) { $($fields)* });
    };
    ($(#[$doc:meta])* $name:ident($id:ty) { $($fields:tt)* }) => {
        definition!(@declare $(#[$doc])* $name($id, $id) { $($fields)* });
    };
    (@declare $(#[$doc:meta])* $name:ident($stored:ty, $lookup:ty) {
        $($(#[$meta:meta])* $field:ident: $kind:ty),* $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            pub id: $stored,
            name: String,
            blurb: String,
            $($(#[$meta])* pub $field: $kind),*
        }

        impl $crate::content::Definition for $name {
            type Id = $lookup;

            fn id(&self) -> &str {
                self.id.as_str()
            }

            fn name(&self) -> kernel::text::Text {
                kernel::text::Text::phrase(self.name.clone())
            }

            fn blurb(&self) -> kernel::text::Text {
                kernel::text::Text::phrase(self.blurb.clone())
            }
        }
    };
}
