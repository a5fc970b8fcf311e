//! Lists whose rows are made by code. Whatever else a designer puts in a list is left alone.

use godot::classes::Control;
use godot::prelude::*;

use super::parts::Part;
use super::scene_pool;

/// The name of a row that is there only to be seen in the editor. A number may follow it.
const SAMPLE_NAME: &str = "Sample";
/// On a list, the index that its sample had.
const FIRST_INDEX_META: &str = "starmarch_first_row";

/// A list of any length. It instantiates a row scene as needed, and hides the rows that it doesn't
/// need.
pub struct Rows<Row> {
    scene: &'static str,
    parent: Gd<Node>,
    rows: Vec<(Gd<Control>, Row)>,
}

impl<Row: Part> Rows<Row> {
    /// Makes an empty list under `parent`, whose rows take the place of the sample there.
    pub fn new(scene: &'static str, parent: &Gd<impl Inherits<Node>>) -> Self {
        let parent = parent.clone().upcast::<Node>();
        clear_rows(&parent);
        Self {
            scene,
            parent,
            rows: Vec::new(),
        }
    }

    /// Shows `count` rows, and returns them.
    pub fn show(&mut self, count: usize) -> Vec<&Row> {
        self.show_wired(count, |_, _| {})
    }

    /// Like [`Rows::show`], but calls `wire` once for each newly made row, with its index.
    pub fn show_wired(&mut self, count: usize, mut wire: impl FnMut(usize, &Row)) -> Vec<&Row> {
        while self.rows.len() < count {
            let Some((root, row)) = <(Gd<Control>, Row)>::spawn(self.scene, &self.parent) else {
                break;
            };
            if let Some(index) = self.next_index().filter(|&index| index < root.get_index()) {
                self.parent.move_child(&root, index);
            }
            wire(self.rows.len(), &row);
            self.rows.push((root, row));
        }
        for (index, (root, _)) in self.rows.iter_mut().enumerate() {
            root.set_visible(index < count);
        }
        self.rows.iter().take(count).map(|(_, row)| row).collect()
    }

    fn next_index(&self) -> Option<i32> {
        match self.rows.last() {
            Some((last, _)) => Some(last.get_index() + 1),
            None if self.parent.has_meta(FIRST_INDEX_META) => {
                self.parent.get_meta(FIRST_INDEX_META).try_to().ok()
            }
            None => None,
        }
    }
}

/// Frees a list's samples, and the rows that code has added to it.
pub fn clear_rows(list: &Gd<impl Inherits<Node>>) {
    let mut list = list.clone().upcast::<Node>();
    let children = list.get_children();
    if let Some(sample) = children.iter_shared().find(is_sample) {
        list.set_meta(FIRST_INDEX_META, &sample.get_index().to_variant());
    }
    children
        .iter_shared()
        .filter(|child| is_sample(child) || scene_pool::is_row(child))
        .for_each(Gd::free);
}

/// Returns the rows that code has added to a list.
pub fn rows_of(list: &Node) -> Vec<Gd<Node>> {
    let children = list.get_children();
    children.iter_shared().filter(scene_pool::is_row).collect()
}

fn is_sample(node: &Gd<Node>) -> bool {
    let name = node.get_name().to_string();
    name.trim_end_matches(|letter: char| letter.is_ascii_digit()) == SAMPLE_NAME
}
