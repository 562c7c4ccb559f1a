//! A version 1 file contains every rule file, including the built-in ones, and refers to their kinds by index.

use super::Migrated;
use crate::content::Source;
use crate::rules::KindId;
use crate::storage::files::legend::{KindLegend, Legend};
use std::collections::BTreeMap;

/// Release 1's built-in files, each with its CRC-32.
const BUILT_IN: [(&str, u32); 26] = [
    ("assets/rules.toml", 0x9b7ff744),
    ("assets/kinds.toml", 0x14b15bd2),
    ("assets/gadgets.toml", 0xd2493c53),
    ("assets/personalities.toml", 0xd71e48f5),
    ("assets/callouts.toml", 0xc07bedbd),
    ("assets/prior.json", 0x1271d59b),
    ("assets/network.json", 0xadfcf0c8),
    ("assets/doctrines.lua", 0x5079edac),
    ("assets/roles/attacker.lua", 0xd4fa9dd6),
    ("assets/roles/fighter.lua", 0x7b4f21d5),
    ("assets/roles/flanker.lua", 0x83cb33b3),
    ("assets/roles/grenadier.lua", 0xf7d26681),
    ("assets/roles/healer.lua", 0x2d1152bb),
    ("assets/roles/lookout.lua", 0xcc497951),
    ("assets/roles/marksman.lua", 0x1667abff),
    ("assets/roles/solo.lua", 0xdc6420d3),
    ("assets/routines/duty.lua", 0xb0018e4d),
    ("assets/routines/habits.lua", 0x8aabdb0f),
    ("assets/routines/operative.lua", 0x13b4740f),
    ("assets/routines/survival.lua", 0x45331615),
    ("assets/tactics/bound.lua", 0x98789815),
    ("assets/tactics/flush.lua", 0x6f7ca6b3),
    ("assets/tactics/hold_exits.lua", 0x5d001f41),
    ("assets/tactics/pincer.lua", 0xc6604832),
    ("assets/tactics/push.lua", 0xebbe2ca3),
    ("assets/tactics/regroup.lua", 0x46805de3),
];

/// Removes release 1's built-in files, leaving the mod's files to be loaded on top of the current built-in ones.
pub(super) fn modded(mut sources: Vec<Source>) -> Vec<Source> {
    sources.retain(|source| {
        let mut crc = flate2::Crc::new();
        crc.update(source.text.as_bytes());
        !BUILT_IN.contains(&(&source.name, crc.sum()))
    });
    sources
}

/// The unit kinds in a file, sorted by name, which is how release 1 numbered them.
pub(in crate::storage::files) struct Kinds(Vec<(KindId, KindLegend)>);

impl Kinds {
    pub fn of(sources: &[Source]) -> Migrated<Self> {
        let mut kinds = BTreeMap::<KindId, KindLegend>::new();
        for source in sources
            .iter()
            .filter(|source| source.is_named("kinds.toml"))
        {
            let table: toml::Table = source
                .text
                .parse()
                .map_err(|_| format!("{} is not TOML", source.name))?;
            for (name, entry) in table {
                let kind = kinds.entry(KindId::new(&name.to_lowercase())).or_default();
                if let Some(glyph) = entry
                    .get("glyph")
                    .and_then(|glyph| glyph.clone().try_into().ok())
                {
                    kind.glyph = glyph;
                }
                if let Some(health) = entry
                    .get("health")
                    .and_then(|health| health.clone().try_into().ok())
                {
                    kind.health = health;
                }
            }
        }
        Ok(Self(kinds.into_iter().collect()))
    }

    pub fn name(&self, number: u64) -> Option<KindId> {
        self.0.get(number as usize).map(|&(name, _)| name)
    }

    pub fn number(&self, name: KindId) -> usize {
        self.0.partition_point(|(earlier, _)| *earlier < name)
    }

    /// Builds a legend of kinds only, because kinds were the only named things that a release 1 mod could add.
    pub fn legend(&self) -> Legend {
        Legend {
            kinds: self.0.iter().copied().collect(),
            ..Legend::default()
        }
    }
}
