//! The styles of the six kinds of site. Each has its own outlines, building parameters and hazard.

use crate::protocol::Place;

/// The hazard that is characteristic of a kind of site.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hazard {
    /// Transparent interior walls.
    GlassWalls,
    Dogs,
    /// Guards who patrol in pairs.
    Pairs,
    GravelPaths,
    /// Beams across the halls, in addition to those in the vault.
    Beams,
    /// Brightly lit yards with few shadows.
    Floodlights,
}

pub(super) struct Style {
    pub place: Place,
    /// One character per lot: `s` for a staff room, `g` for grounds, and `~` for solid. Spaces separate the rows.
    pub outlines: &'static [&'static str],
    /// The chance that two rooms are joined by a wide arch instead of a door.
    pub arch_percent: i32,
    pub hazard: Hazard,
    /// The map's title, with `{}` as a placeholder for a random name.
    title: &'static str,
    /// The name of the site's largest room.
    pub hall: &'static str,
}

pub(super) const NAMES: [&str; 16] = [
    "Harbour",
    "Blackwater",
    "Northgate",
    "Cinder",
    "Saltmarsh",
    "Ironside",
    "Larch",
    "Meridian",
    "Old Quarry",
    "Foxglove",
    "Kestrel",
    "Tannery",
    "Greywell",
    "Lantern",
    "Millrace",
    "Thornfield",
];

impl Style {
    pub fn title(&self, name: usize) -> String {
        self.title.replace("{}", NAMES[name % NAMES.len()])
    }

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
                hall: "atrium",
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
                hall: "main floor",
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
                hall: "drill hall",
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
                hall: "ballroom",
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
                hall: "great hall",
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
                hall: "transit shed",
            },
        }
    }
}
