//! What tells the six kinds of site apart: each has its outlines, its manner of building, and a hazard of its own.

use crate::protocol::Place;

/// What a site has more of than any other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hazard {
    /// Partitions that can be seen through.
    GlassWalls,
    Dogs,
    /// Guards who walk two by two.
    Pairs,
    GravelPaths,
    /// Beams across the halls, besides those in the core.
    Beams,
    /// Yards with little dark in them.
    Floodlights,
}

pub(super) struct Style {
    pub place: Place,
    /// One letter a lot: `s` for a staff room, `g` for grounds, and `~` for nothing. Rows are parted by spaces.
    pub outlines: &'static [&'static str],
    /// The chance that two rooms are joined by a wide arch, and not by a door.
    pub arch_percent: i32,
    pub hazard: Hazard,
    /// `{}` stands for a name.
    pub title: &'static str,
}

impl Style {
    pub fn of(place: Place) -> &'static Self {
        match place {
            Place::Offices => &Self {
                place: Place::Offices,
                outlines: &[
                    "ggsss gssss gsssg ggg~~",
                    "gsssg gsssg sssss ggggg",
                    "~sssg ssssg sssgg ggggg",
                ],
                arch_percent: 0,
                hazard: Hazard::GlassWalls,
                title: "{} Offices",
            },
            Place::Warehouse => &Self {
                place: Place::Warehouse,
                outlines: &[
                    "sssss sssss sssgg ggggg",
                    "ggsss ggsss gssss gggss",
                    "gssss gssss gssss ggg~~",
                ],
                arch_percent: 60,
                hazard: Hazard::Dogs,
                title: "{} Warehouse",
            },
            Place::Barracks => &Self {
                place: Place::Barracks,
                outlines: &[
                    "ssgss ssgss ggggg sgss~",
                    "sssgs ssggs gggss ~sgss",
                    "ssgsg ssggg gggss ssgss",
                ],
                arch_percent: 0,
                hazard: Hazard::Pairs,
                title: "{} Barracks",
            },
            Place::Villa => &Self {
                place: Place::Villa,
                outlines: &[
                    "gsssg gsgsg gsssg ggggg",
                    "~sssg gsgsg gssss ggggg",
                    "ssssg sggsg ssssg ~gggg",
                ],
                arch_percent: 15,
                hazard: Hazard::GravelPaths,
                title: "Villa {}",
            },
            Place::Museum => &Self {
                place: Place::Museum,
                outlines: &[
                    "~sss~ sssss gsssg ggsgg",
                    "gsssg sssss ~sss~ ~ggg~",
                    "~gsg~ gsssg sssss ~sss~",
                ],
                arch_percent: 70,
                hazard: Hazard::Beams,
                title: "{} Museum",
            },
            Place::Docks => &Self {
                place: Place::Docks,
                outlines: &[
                    "sssgg sssgs ggggs g~g~g",
                    "~sssg gsssg gsgsg g~g~g",
                    "ssgss ssgss ggggg ~g~g~",
                ],
                arch_percent: 30,
                hazard: Hazard::Floodlights,
                title: "{} Docks",
            },
        }
    }
}
