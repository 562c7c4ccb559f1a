//! Parses as much of a draft as possible into a map, and lists the problems that `map check` would report.

use super::Draft;
use crate::content::map::drawing::{self, Layout};
use crate::content::map::{Severity, settings};
use crate::content::{Content, Error, Map, Source};
use crate::grid::{Grid, Pos};
use crate::protocol::Mode;

/// A problem in a map, and the tile that it concerns, if any.
#[derive(Clone)]
pub(crate) struct Finding {
    pub severity: Severity,
    pub cause: String,
    pub at: Option<Pos>,
}

pub(crate) struct Preview {
    pub map: Map,
    /// The error that prevents the file from loading, if any.
    pub fault: Option<Finding>,
    layout: Layout,
}

impl Draft {
    pub(super) fn grid_alone(&self, content: &Content) -> Result<(Map, Layout), Error> {
        drawing::read(&self.name, &self.drawing.text(), 1, &content.book.rules)
    }

    pub fn preview(&self, content: &Content) -> Preview {
        let source = Source::new(&self.name, &self.text());
        let fault = |error: Error| {
            let cause = error.cause().into();
            Some(Finding {
                severity: Severity::Error,
                cause,
                at: None,
            })
        };
        let error = match Map::read(&source, content) {
            Ok((map, layout)) => {
                return Preview {
                    map,
                    layout,
                    fault: None,
                };
            }
            Err(error) => error,
        };
        let size = self.size();
        let (map, layout) = settings::read_unfinished(&source, &self.name, &content.book.rules)
            .or_else(|_| self.grid_alone(content))
            .unwrap_or_else(|_| {
                (
                    Map::bare(&self.name, Mode::Mission, Grid::solid(size.x, size.y)),
                    Layout::default(),
                )
            });
        Preview {
            map,
            layout,
            fault: fault(error),
        }
    }
}

impl Preview {
    /// Returns the map's problems, with errors before warnings.
    pub fn check(&self, content: &Content) -> Vec<Finding> {
        if let Some(fault) = &self.fault {
            return vec![fault.clone()];
        }
        let mut findings = Vec::new();
        for (severity, error) in self.map.lint(&self.layout, &content.book.rules) {
            let at = error.place().and_then(|place| self.layout.tile_at(place));
            findings.push(Finding {
                severity,
                cause: error.cause().into(),
                at,
            });
        }
        findings.sort_by_key(|finding| finding.severity != Severity::Error);
        findings
    }
}
