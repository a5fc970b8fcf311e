//! A theme as a plain list of its settings, so that two themes can be compared.

use godot::builtin::AnyArray;
use godot::classes::theme::DataType;
use godot::classes::{ClassDb, Theme};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

/// A resource can hold itself, so its description stops at this depth.
const MAX_DEPTH: usize = 4;

/// One setting of a theme, such as `Heading/colors/font_color` or `default_font_size`.
pub struct ThemeItem {
    pub path: String,
    value: Variant,
}

impl ThemeItem {
    /// Lists all that a theme sets.
    pub fn all_of(theme: &Gd<Theme>) -> Vec<Self> {
        let is_set = |item: &Self| match item.path.as_str() {
            "default_base_scale" => theme.has_default_base_scale(),
            "default_font" => theme.has_default_font(),
            "default_font_size" => theme.has_default_font_size(),
            path if path.ends_with("/base_type") => item.value.booleanize(),
            path => path.matches('/').count() == 2,
        };
        let mut items = stored_properties(&theme.clone().upcast());
        items.retain(is_set);
        items
    }

    /// Returns a hash of the path and the value, which is the same after saving and loading.
    pub fn fingerprint(&self) -> i64 {
        let description = format!("{}={}", self.path, describe(&self.value, MAX_DEPTH));
        GString::from(&description).hash_u32().into()
    }

    /// Sets this in `theme`. A style box is copied, so that no two files share one.
    pub fn copy_to(&self, theme: &mut Gd<Theme>) {
        let embedded = self.value.try_to::<Gd<Resource>>().ok();
        let embedded = embedded.filter(|resource| resource.is_built_in());
        let copy = embedded.map(|resource| resource.duplicate_resource_ex().deep_internal().done());
        let value = copy.map_or_else(|| self.value.clone(), |copy| copy.to_variant());
        theme.set(&self.path, &value);
    }

    /// Takes this out of `theme`. The theme's defaults and variations are left as they are.
    pub fn clear_in(&self, theme: &mut Gd<Theme>) {
        let [theme_type, kind, name] = Vec::from_iter(self.path.split('/'))[..] else {
            return;
        };
        let kind = match kind {
            "colors" => DataType::COLOR,
            "constants" => DataType::CONSTANT,
            "fonts" => DataType::FONT,
            "font_sizes" => DataType::FONT_SIZE,
            "icons" => DataType::ICON,
            _ => DataType::STYLEBOX,
        };
        if theme.get_theme_item_list(kind, theme_type).contains(name) {
            theme.clear_theme_item(kind, name, theme_type);
        }
    }
}

fn stored_properties(resource: &Gd<Resource>) -> Vec<ThemeItem> {
    let stored = |property: VarDictionary| {
        let usage = property.get_or_nil("usage").try_to::<i64>().ok()?;
        let path = property.get_or_nil("name").to_string();
        (usage as u64 & PropertyUsageFlags::STORAGE.ord() != 0).then(|| ThemeItem {
            value: resource.get(&path),
            path,
        })
    };
    let properties = resource.get_property_list();
    properties.iter_shared().filter_map(stored).collect()
}

fn describe(value: &Variant, depth: usize) -> String {
    let Some(depth) = depth.checked_sub(1) else {
        return String::new();
    };
    if let Ok(resource) = value.try_to::<Gd<Resource>>() {
        if !resource.is_built_in() {
            return resource.get_path().to_string();
        }
        // Defaults are left out, so that a property which a newer engine adds changes nothing.
        let class = StringName::from(&resource.get_class());
        let default =
            |path: &str| ClassDb::singleton().class_get_property_default_value(&class, path);
        let properties = stored_properties(&resource).into_iter();
        properties
            .filter(|item| item.value != default(&item.path))
            .map(|item| format!("{}={};", item.path, describe(&item.value, depth)))
            .collect()
    } else if value.get_type() == VariantType::ARRAY
        && let Ok(array) = value.try_to::<AnyArray>()
    {
        let elements = array.iter_shared();
        elements.map(|element| describe(&element, depth)).collect()
    } else {
        value.to_string()
    }
}
