use super::*;
use crate::toolkit::attack_slots::AttackSlots;
use crate::toolkit::testing::seeded;
use proptest::prelude::*;

#[derive(Clone, Debug, Default)]
struct Unit {
    id: usize,
    held: Vec<Held<char>>,
    fitness: i32,
    is_down: bool,
    is_spent: bool,
    in_use: Option<char>,
    squad: Option<u32>,
}

impl Candidate for Unit {
    type Id = usize;
    type Role = char;
    type Reason = &'static str;

    fn id(&self) -> usize {
        self.id
    }

    fn held(&self) -> &[Held<char>] {
        &self.held
    }

    fn fitness(&self, _: char) -> i32 {
        self.fitness
    }

    fn squad(&self) -> Option<u32> {
        self.squad
    }

    fn is_active(&self) -> bool {
        !self.is_down
    }

    fn volunteers_for(&self, _: char) -> bool {
        !self.is_spent
    }

    fn hands_back(&self, _: char) -> Option<&'static str> {
        self.is_spent.then_some("spent")
    }

    fn role_in_use(&self) -> Option<char> {
        self.in_use
    }
}

fn squad(fitness: &[i32]) -> Vec<Unit> {
    let unit = |(id, &fitness)| Unit {
        id,
        fitness,
        ..Unit::default()
    };
    fitness.iter().enumerate().map(unit).collect()
}

/// Deals with a cap of one, applies the changes, and returns them.
fn play(
    roles: &[Role<char>],
    units: &mut [Unit],
    now: u32,
) -> Vec<(usize, ChangeKind<char, &'static str>)> {
    let changes = deal(roles, units, &mut AttackSlots::new(Some(1)), now);
    for change in &changes {
        change.apply(&mut units[change.unit].held, now);
    }
    changes
        .into_iter()
        .map(|change| (change.unit, change.kind))
        .collect()
}

#[test]
fn a_role_that_is_dealt_per_squad_goes_to_the_best_of_each() {
    let mut units = squad(&[9, 8, 1, 2]);
    for (unit, number) in units.iter_mut().zip([1, 1, 2, 2]) {
        unit.squad = Some(number);
    }
    let healer = Role {
        per_squad: true,
        ..Role::new('h')
    };
    let holders: Vec<usize> = play(&[healer], &mut units, 0)
        .into_iter()
        .map(|(unit, _)| unit)
        .collect();
    assert_eq!(holders, [0, 3]);
}

const TAKEN_OVER: ChangeKind<char, &str> = ChangeKind::Granted(Grant::TakenOver);

#[test]
fn a_holder_is_outbid_only_after_his_tenure_and_by_more_than_his_bonus() {
    let roles = [Role {
        tenure: 5,
        holder_bonus: 10,
        ..Role::new('h')
    }];
    let mut units = squad(&[1, 0]);
    assert_eq!(
        play(&roles, &mut units, 0),
        [(0, ChangeKind::Granted(Grant::Vacancy))]
    );
    units[1].fitness = i32::MAX;
    assert_eq!(play(&roles, &mut units, 4), []);
    units[1].fitness = 10;
    assert_eq!(play(&roles, &mut units, 5), []);
    units[1].fitness = 12;
    assert_eq!(
        play(&roles, &mut units, 5),
        [(0, ChangeKind::Released(Release::Outbid)), (1, TAKEN_OVER)]
    );
}

#[test]
fn the_next_best_takes_over_at_once_from_one_who_falls_or_hands_back() {
    let roles = [Role {
        tenure: 99,
        ..Role::new('h')
    }];
    let mut units = squad(&[3, 2, 1]);
    play(&roles, &mut units, 0);
    units[0].is_down = true;
    assert_eq!(
        play(&roles, &mut units, 1),
        [
            (0, ChangeKind::Released(Release::Inactive)),
            (1, TAKEN_OVER)
        ]
    );
    units[1].is_spent = true;
    assert_eq!(
        play(&roles, &mut units, 2),
        [
            (1, ChangeKind::Released(Release::HandedBack("spent"))),
            (2, TAKEN_OVER)
        ]
    );
}

#[test]
fn an_announced_attack_keeps_its_slot_and_the_explanation_says_who_lost_and_who_did_not_bid() {
    let roles = [Role {
        quota: 9,
        needs_slot: true,
        ..Role::new('a')
    }];
    let mut units = squad(&[0, 50, 70]);
    (units[0].in_use, units[2].is_spent) = (Some('a'), true);
    let (_, auctions) = deal_and_explain(&roles, &units, &mut AttackSlots::new(Some(1)), 0);
    let bids: Vec<_> = auctions[0]
        .bids
        .iter()
        .map(|it| (it.unit, it.protection, it.won))
        .collect();
    assert_eq!(bids, [(0, Some(Protection::InUse), true), (1, None, false)]);
    assert_eq!(auctions[0].absent, [(2, NoBid::Declined)]);
}

#[test]
fn only_a_committed_role_outlasts_its_quota() {
    for (committed, holders) in [(true, 1), (false, 0)] {
        let mut units = squad(&[0]);
        play(&[Role::new('h')], &mut units, 0);
        play(
            &[Role {
                quota: 0,
                committed,
                ..Role::new('h')
            }],
            &mut units,
            1,
        );
        assert_eq!(units[0].held.len(), holders);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Each tick has a cap, and for each of six units a bid and a number that makes it fall, hand back or announce.
    #[test]
    fn the_cap_and_the_quotas_hold_after_every_change_of_any_sequence_of_bids_falls_and_caps(
        ticks in prop::collection::vec((0..5usize, prop::collection::vec((-50..50, 0..8u8), 6)), 1..20),
    ) {
        let roles = [
            Role { quota: 9, needs_slot: true, tenure: 3, committed: true, catch_all: true, ..Role::new('a') },
            Role { group: Some("job"), tenure: 4, ..Role::new('h') },
            Role { quota: 2, group: Some("job"), needs_slot: true, holder_bonus: 9, ..Role::new('s') },
            Role { quota: 0, group: Some("job"), catch_all: true, ..Role::new('f') },
        ];
        let (mut units, mut slots) = (squad(&[0; 6]), AttackSlots::new(None));
        for (now, (cap, states)) in (0..).zip(ticks) {
            for (unit, (fitness, state)) in units.iter_mut().zip(states) {
                (unit.fitness, unit.is_down, unit.is_spent) = (fitness, state == 0, state == 1);
                unit.in_use = (state == 2).then_some('a');
            }
            slots.set_cap(Some(cap));
            let (explained, auctions) = deal_and_explain(&roles, &units, &mut slots.clone(), now);
            let changes = deal(&roles, &units, &mut slots, now);
            prop_assert_eq!(&changes, &explained);
            let count = |units: &[Unit], ids: &str| units.iter().flat_map(|it| &it.held).filter(|it| ids.contains(it.role)).count();
            for change in changes {
                change.apply(&mut units[change.unit].held, now);
                let is_a_grant = matches!(change.kind, ChangeKind::Granted(_));
                prop_assert!(!is_a_grant || count(&units, "as") <= cap && count(&units, "h") <= 1 && count(&units, "s") <= 2);
            }
            prop_assert_eq!(count(&units, "as"), slots.holders().len());
            prop_assert_eq!(count(&units, "a"), auctions[0].bids.iter().filter(|it| it.won).count());
            for unit in &units {
                let own = std::slice::from_ref(unit);
                prop_assert!(count(own, "hsf") <= 1 && count(own, "as") <= 1 && !(unit.is_down && count(own, "ahsf") > 0));
            }
        }
    }
}
