//! An assistant's Markdown as inert HTML: markup in it stays text, and nothing in it is fetched.

use pulldown_cmark::{CodeBlockKind, CowStr, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, html};
use url::Url;

use super::made::Maker;
use crate::blocks::{Code, Diagram};
use crate::output::frame;
use crate::{Block, Card, Place};

/// The fences of one page that are drawn as blocks. Further ones are plain.
const MAX_DRAWN_FENCES: usize = 2000;

/// Writes the prose of one page.
pub(super) struct Prose<'a> {
    maker: &'a Maker,
    fences: usize,
}

impl<'a> Prose<'a> {
    pub fn new(maker: &'a Maker) -> Self {
        Self { maker, fences: 0 }
    }

    pub fn html(&mut self, markdown: &str) -> String {
        let extensions = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
        let mut source = Parser::new_ext(markdown, extensions);
        let mut events = Vec::new();
        let mut links = Links::default();
        while let Some(event) = source.next() {
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    let text = |event| if let Event::Text(text) = event { Some(text.into_string()) } else { None };
                    events.extend(self.fence(kind, source.by_ref().map_while(text).collect()));
                }
                Event::Start(Tag::Link { link_type: LinkType::Email, dest_url, .. }) => {
                    events.extend(links.open(&format!("mailto:{dest_url}")));
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    events.extend(links.open(&dest_url))
                }
                Event::End(TagEnd::Link | TagEnd::Image) => {
                    // An image with no description would be a link that nobody can see.
                    if let Some(Event::Start(Tag::Link { dest_url, .. })) = events.last() {
                        events.push(Event::Text(dest_url.clone()));
                    }
                    events.extend(links.close());
                }
                other => events.push(inert(other)),
            }
        }
        let mut markup = String::new();
        html::push_html(&mut markup, events.into_iter());
        markup
    }

    fn fence<'e>(&mut self, kind: CodeBlockKind, text: String) -> Vec<Event<'e>> {
        let language = match &kind {
            CodeBlockKind::Fenced(info) => info.split([' ', '\t', ',', '{']).next().unwrap_or_default(),
            CodeBlockKind::Indented => "",
        };
        let mut code = Code::new(text.trim_end_matches('\n'));
        code.language = Some(language.to_owned()).filter(|language| !language.is_empty());
        let diagram = language.eq_ignore_ascii_case("mermaid").then(|| Block::from(Diagram::mermaid(&text)));
        match diagram.into_iter().chain([code.into()]).find_map(|block| self.draw(block)) {
            Some(fragment) => vec![Event::Html(fragment.into())],
            None => vec![
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)),
                Event::Text(text.into()),
                Event::End(TagEnd::CodeBlock),
            ],
        }
    }

    /// The block's fragment, if the config allows it.
    fn draw(&mut self, block: Block) -> Option<String> {
        self.fences += 1;
        if self.fences > MAX_DRAWN_FENCES {
            return None;
        }
        let card = Card { place: Some(Place::Answer), ..Card::default() }.with(block);
        let rendered = self.maker.engine.render_card(&card, &self.maker.options(format!("fence-{}", self.fences)));
        Some(frame::fragment(&rendered.ok()?, Default::default()))
    }
}

/// Links and images, of which only the outermost with a web or mail address becomes a link.
#[derive(Default)]
struct Links {
    depth: usize,
    linked_at: Option<usize>,
}

impl Links {
    fn open<'e>(&mut self, address: &str) -> Option<Event<'e>> {
        self.depth += 1;
        let is_allowed = |url: &Url| self.linked_at.is_none() && matches!(url.scheme(), "http" | "https" | "mailto");
        let dest_url = CowStr::from(String::from(Url::parse(address).ok().filter(is_allowed)?));
        self.linked_at = Some(self.depth);
        // The tooltip says where the link really leads.
        Some(Event::Start(Tag::Link { link_type: LinkType::Inline, title: dest_url.clone(), dest_url, id: "".into() }))
    }

    fn close<'e>(&mut self) -> Option<Event<'e>> {
        let linked = self.linked_at.take_if(|depth| *depth == self.depth);
        self.depth -= 1;
        linked.map(|_| Event::End(TagEnd::Link))
    }
}

fn inert(event: Event) -> Event {
    // The page has the only heading of the first level.
    let lower = |level| HeadingLevel::try_from(level as usize + 1).unwrap_or(level);
    match event {
        // The one way to break a line in a table.
        Event::InlineHtml(tag) if matches!(&*tag, "<br>" | "<br/>" | "<br />") => Event::HardBreak,
        Event::Html(markup) | Event::InlineHtml(markup) => Event::Text(markup),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        Event::SoftBreak => Event::HardBreak,
        Event::TaskListMarker(done) => Event::Text(if done { "☑ " } else { "☐ " }.into()),
        Event::Start(Tag::Heading { level, id, classes, attrs }) => {
            Event::Start(Tag::Heading { level: lower(level), id, classes, attrs })
        }
        Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lower(level))),
        other => other,
    }
}
