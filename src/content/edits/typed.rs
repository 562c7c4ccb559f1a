//! Parses a condition or score that the user has typed, by running it as a script.

use crate::ai::script::node::Shape;
use crate::ai::script::{Decorator, Expr};
use crate::content::{Content, Source};
use crate::protocol::Side;

const NAME: &str = "what was typed";

impl Content {
    /// Parses `text` as a condition or score. It may refer to anything that `side`'s scripts declare.
    pub(crate) fn parse_score(&self, side: Side, text: &str) -> Result<Expr, String> {
        let script = format!(
            "routine '{NAME}' {{ when('', (\n{text}\n), watch()) }} doctrine '{NAME}' {{ before = {{ '{NAME}' }} }}"
        );
        let mut sources = self.files_for(Some(side));
        for source in &mut sources {
            source.side = None;
        }
        sources.push(Source::new(format!("{NAME}.lua"), &script));
        let content = Self::from_sources(&sources).map_err(|error| error.cause().to_string())?;
        if let Some(doubt) = content.diagnostics.first_new(&self.diagnostics) {
            return Err(doubt.cause().into());
        }
        let mut routines = content.book.playbook.routines.iter();
        match routines.find(|it| it.name == NAME).map(|it| &it.tree.shape) {
            Some(Shape::Decorator(Decorator::When(_, typed), _)) => Ok(typed.clone()),
            _ => Err("this is not one condition or score".into()),
        }
    }
}
