//! Checks a picture against the limits without decoding it.

use std::ops::Range;
use std::sync::Arc;

use imagesize::ImageType;
use roxmltree::{Document, Node, ParsingOptions};

use crate::content::decode;
use crate::text;
use crate::text::Text;

/// The longest side of a PNG, JPEG or WebP picture, in pixels.
const MAX_SIDE: usize = 2048;
/// An SVG picture is painted with its longer side at this many pixels.
const SVG_SIDE: usize = 1024;
const MAX_SVG_KILOBYTES: usize = 256;
/// The painter recurses into groups.
const MAX_SVG_DEPTH: usize = 64;
/// Elements that hold code, read other files, or let a small file stand for a huge drawing.
const REFUSED_ELEMENTS: [&str; 5] = ["script", "foreignObject", "image", "feImage", "use"];

/// A picture that is within the limits.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub format: PictureFormat,
    /// The file's bytes. An SVG is in UTF-8, and has been given the size that it is painted at.
    pub bytes: Arc<[u8]>,
    pub(super) pixels: usize,
}

/// How a picture is encoded, whatever its file's extension says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Jpeg,
    Webp,
    Svg,
}

impl Picture {
    /// Fails, with words that follow the file's name, if it is not a picture or is past a limit.
    pub fn read(path: &str, bytes: Arc<[u8]>) -> Result<Self, Text> {
        let not_a_picture = || text!("is not a PNG, JPEG, WebP or SVG picture");
        let format = match imagesize::image_type(&bytes) {
            Ok(ImageType::Png) => PictureFormat::Png,
            Ok(ImageType::Jpeg) => PictureFormat::Jpeg,
            Ok(ImageType::Webp) => PictureFormat::Webp,
            _ if path.to_lowercase().ends_with(".svg") => return Self::read_svg(path, &bytes),
            _ => return Err(not_a_picture()),
        };
        let size = imagesize::blob_size(&bytes).map_err(|_| not_a_picture())?;
        if size.width.max(size.height) > MAX_SIDE {
            return Err(text!(
                "is {width} by {height} pixels, and neither may be over {limit}",
                width = Text::plain(size.width),
                height = Text::plain(size.height),
                limit = Text::plain(MAX_SIDE)
            ));
        }
        Ok(Self {
            format,
            bytes,
            pixels: size.width * size.height,
        })
    }

    fn read_svg(path: &str, bytes: &[u8]) -> Result<Self, Text> {
        if bytes.len() > MAX_SVG_KILOBYTES << 10 {
            return Err(text!(
                "is larger than {limit} kB",
                limit = MAX_SVG_KILOBYTES
            ));
        }
        let source = decode(path, bytes).map_err(|error| error.problem)?;
        // Drawing programs write a document type, but the painter knows nothing of entities.
        if source.contains("<!ENTITY") {
            return Err(text!("defines XML entities; save it as plain SVG"));
        }
        let options = ParsingOptions {
            allow_dtd: true,
            ..ParsingOptions::default()
        };
        let document = Document::parse_with_options(&source, options).map_err(|cause| {
            text!(
                "is not SVG that can be read: {cause}",
                cause = Text::plain(cause)
            )
        })?;
        document.descendants().try_for_each(check_element)?;
        let root = document.root_element();
        let view = view_box(root)
            .ok_or_else(|| text!("needs a `viewBox`, or a `width` and a `height`"))?;
        Ok(Self {
            format: PictureFormat::Svg,
            bytes: resized(&source, root, view).into_bytes().into(),
            pixels: SVG_SIDE * SVG_SIDE,
        })
    }
}

fn check_element(node: Node) -> Result<(), Text> {
    let name = node.tag_name().name();
    if REFUSED_ELEMENTS
        .iter()
        .any(|refused| refused.eq_ignore_ascii_case(name))
    {
        Err(text!(
            "has a `{name}` element; it may hold only shapes",
            name = Text::plain(name)
        ))
    } else if node.ancestors().nth(MAX_SVG_DEPTH).is_some() {
        Err(text!(
            "has groups nested more than {limit} deep",
            limit = MAX_SVG_DEPTH
        ))
    } else {
        Ok(())
    }
}

/// Returns the left, top, width and height of what the picture shows.
fn view_box(root: Node) -> Option<[f64; 4]> {
    let length = |name| root.attribute(name)?.trim_end_matches("px").parse().ok();
    let view: [f64; 4] = match root.attribute("viewBox") {
        Some(written) => {
            let numbers = written
                .split([' ', ','])
                .filter(|number| !number.is_empty());
            numbers
                .map(|number| number.parse().ok())
                .collect::<Option<Vec<_>>>()?
                .try_into()
                .ok()?
        }
        None => [0.0, 0.0, length("width")?, length("height")?],
    };
    let is_sound = view.iter().all(|number| number.is_finite()) && view[2] > 0.0 && view[3] > 0.0;
    (is_sound && root.tag_name().name() == "svg").then_some(view)
}

/// Gives the picture a root of the size that it is painted at, since a file can ask for any. The
/// old root becomes a group, which keeps the fill and stroke that it hands down.
fn resized(source: &str, root: Node, [left, top, width, height]: [f64; 4]) -> String {
    let text_of = |range: Range<usize>| source.get(range).unwrap_or_default();
    let side = |length: f64| {
        (SVG_SIDE as f64 * length / width.max(height))
            .ceil()
            .max(1.0)
    };
    let is_inherited = |name| !matches!(name, "width" | "height" | "viewBox" | "id");
    let inherited = root
        .attributes()
        .filter(|attribute| is_inherited(attribute.name()));
    let inherited = Vec::from_iter(inherited.map(|attribute| text_of(attribute.range()))).join(" ");
    let children = String::from_iter(
        root.children()
            .filter(Node::is_element)
            .map(|child| text_of(child.range())),
    );
    format!(
        r#"<svg width="{}" height="{}" viewBox="{left} {top} {width} {height}"><g {inherited}>{children}</g></svg>"#,
        side(width),
        side(height)
    )
}
