//! Turns Tiled's XML into nodes.

use roxmltree::{Document, Error, ParsingOptions};

use super::node::{Node, Place, shown};

/// Elements nest no deeper than this, so that code may recurse over nodes.
const MOST_DEPTH: usize = 64;

pub(super) fn parse(text: &str, file: &'static str) -> Result<Node, String> {
    // XML allows nothing before its declaration, but an edit by hand often leaves a line break there.
    let mut converter = Converter { text, file, offset: 0, line: 1, column: 1 };
    converter.advance(text.len() - text.trim_start().len());
    let text = text.trim_start();
    // Old versions of Tiled wrote a `DOCTYPE`, but none declares entities, which can grow without end.
    let options = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        Error::DtdDetected => format!("{file}: XML entities are not read; remove the `DOCTYPE`"),
        _ => {
            format!("{file}: the XML is broken: {error}; mend it, or save the file again in Tiled")
        }
    })?;
    Converter { text, offset: 0, ..converter }.node(document.root_element(), 0)
}

/// It counts lines as it goes, since the parser would count them from the start for each element.
struct Converter<'a> {
    text: &'a str,
    file: &'static str,
    offset: usize,
    line: usize,
    column: usize,
}

impl Converter<'_> {
    fn advance(&mut self, to: usize) {
        let mut passed = &self.text[self.offset..to];
        self.offset += passed.len();
        if let Some((lines, last_line)) = passed.rsplit_once('\n') {
            self.line += 1 + lines.matches('\n').count();
            self.column = 1;
            passed = last_line;
        }
        self.column += passed.chars().count();
    }

    fn place_of(&mut self, element: roxmltree::Node) -> Place {
        self.advance(element.range().start);
        Place::LineAndColumn(self.line, self.column)
    }

    fn node(&mut self, element: roxmltree::Node, depth: usize) -> Result<Node, String> {
        let tag = element.tag_name().name();
        let mut node = Node::new(tag, self.file, self.place_of(element));
        if depth == MOST_DEPTH {
            return Err(node.error(format_args!(
                "elements nest more than {MOST_DEPTH} deep; use fewer groups within groups"
            )));
        }
        node.attributes =
            element.attributes().map(|it| (it.name().into(), it.value().into())).collect();
        let has_tiles = matches!(tag, "data" | "chunk");
        let has_text = has_tiles || matches!(tag, "text" | "property" | "item");
        for child in element.children() {
            if has_tiles && child.has_tag_name("tile") {
                node.gids.push(self.gid(child)?);
            } else if child.is_element() {
                node.children.push(self.node(child, depth + 1)?);
            } else if has_text && child.is_text() {
                node.text += child.text().unwrap_or_default();
            }
        }
        Ok(node)
    }

    fn gid(&mut self, tile: roxmltree::Node) -> Result<u32, String> {
        let text = tile.attribute("gid").unwrap_or("0");
        text.trim().parse().map_err(|_| {
            Node::new("tile", self.file, self.place_of(tile))
                .error(format_args!("`gid` is `{}`; write a tile's number", shown(text)))
        })
    }
}
