use crate::game::{Setup, Timeline, arena::Venue};
#[derive(Clone, Copy)]
pub(crate) struct ThemeName;
impl ThemeName {
    pub fn parse(_: &str) -> Result<Self, String> {
        Ok(Self)
    }
}
pub(crate) enum Start {
    Title,
    Play(Timeline),
    Spectate(Timeline, Venue),
    Debug(Timeline),
    Replay(Timeline),
}
pub(crate) struct Launch {
    pub content: crate::content::Content,
    pub setup: Setup,
    pub mod_dir: Option<std::path::PathBuf>,
    pub save_dir: Option<std::path::PathBuf>,
    pub theme: Option<ThemeName>,
    pub ascii: bool,
}
pub(crate) fn run(_: Launch, _: Start) -> anyhow::Result<()> {
    Ok(())
}
pub(crate) fn fresh_seed() -> u64 {
    0
}
pub(crate) fn verdict(w: &crate::world::World) -> Option<String> {
    w.outcome.as_ref().map(|o| format!("{o:?}"))
}
pub(crate) fn write_cast(_: Timeline, _: Option<ThemeName>, _: bool, _: &mut std::fs::File) -> std::io::Result<()> {
    Ok(())
}
