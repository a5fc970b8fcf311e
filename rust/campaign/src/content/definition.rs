//! What every entry in a list of content has.

use kernel::text::Text;

/// Has an id, a name and a blurb.
pub trait Definition {
    fn id(&self) -> &str;
    fn name(&self) -> Text;
    fn blurb(&self) -> Text;
}

/// Looks definitions up by id.
pub trait Catalogue<T> {
    fn by_id(&self, id: &str) -> Option<&T>;
    /// Falls back to the id.
    fn name_of(&self, id: &str) -> Text;
}

impl<T: Definition> Catalogue<T> for [T] {
    fn by_id(&self, id: &str) -> Option<&T> {
        self.iter().find(|it| it.id() == id)
    }

    fn name_of(&self, id: &str) -> Text {
        self.by_id(id).map_or_else(|| Text::verbatim(id), T::name)
    }
}

/// Declares a [`Definition`] with these further fields.
macro_rules! definition {
    ($(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $field:ident: $kind:ty),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            pub id: String,
            name: String,
            blurb: String,
            $($(#[$meta])* pub $field: $kind),*
        }

        impl $crate::content::Definition for $name {
            fn id(&self) -> &str {
                &self.id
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
