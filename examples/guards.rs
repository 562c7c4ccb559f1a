//! Four guards catch an intruder, using only `hushfire::toolkit`. `docs/toolkit.md` walks through it.
//!
//! Run it with `cargo run --example guards --no-default-features`.

use hushfire::toolkit::attack_slots::AttackSlots;
use hushfire::toolkit::awareness::{Alert, Awareness, CERTAIN, Thresholds};
use hushfire::toolkit::hearing::Noise;
use hushfire::toolkit::memory::{Contact, Limits, Memory};
use hushfire::toolkit::pathfinding::{Pathfinder, Query};
use hushfire::toolkit::roles::{Candidate, Held, Role, deal_and_explain};
use hushfire::toolkit::sight::{Cone, Spread, has_line_of_sight};
use hushfire::toolkit::tracker::{Settings, Tracker};
use hushfire::toolkit::{Facing, Pos, Terrain};

const MAP: [&str; 5] = [
    "......#.................",
    "......#....##......#....",
    "...................#....",
    "......#....##...........",
    "......#............#....",
];
const EXIT: Pos = Pos::new(23, 0);
const SIGHT_RANGE: i32 = 9;
const GUN_RANGE: i32 = 5;
const MAGAZINE: u32 = 2;

struct Yard;

impl Terrain for Yard {
    fn width(&self) -> i32 {
        MAP[0].len() as i32
    }
    fn height(&self) -> i32 {
        MAP.len() as i32
    }
    fn is_walkable(&self, at: Pos) -> bool {
        self.contains(at) && MAP[at.y as usize].as_bytes()[at.x as usize] != b'#'
    }
    fn is_opaque(&self, at: Pos) -> bool {
        !self.is_walkable(at)
    }
}

/// The roles of this game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Job {
    Attacker,
    Chaser,
}

#[derive(Default)]
struct Guard {
    name: &'static str,
    at: Pos,
    facing: Facing,
    rounds: u32,
    alert: Alert,
    awareness: Awareness,
    memory: Memory<(&'static str, Pos)>,
    tracker: Tracker<&'static str>,
    roles: Vec<Held<Job>>,
}

impl Guard {
    /// Looks and listens. This is the only place where a guard learns anything true about the intruder.
    fn sense(&mut self, intruder: Pos, noises: &[Noise], now: u32) {
        let thresholds = Thresholds::default();
        let cone = Cone { eye: self.at, facing: self.facing, spread: Spread::Cone };
        let in_view = |at| cone.sees(&Yard, SIGHT_RANGE, at).is_ok();
        let clarity = in_view(intruder).then(|| CERTAIN - 6 * self.at.distance(intruder));
        if let Some(level) = self.awareness.look(self.alert, clarity, &thresholds) {
            self.raise_alert(level, intruder, "he sees someone", now);
            if level == Alert::Hostile {
                self.memory.record(Contact::new(("intruder", intruder), now));
            }
        }
        for noise in noises.iter().filter(|it| it.level(&Yard, cone.eye).is_some()) {
            self.raise_alert(Alert::Suspicious, noise.at, "he hears a noise", now);
        }
        if let Some((alert, lapse)) = self.awareness.calm_down(self.alert, now, &thresholds) {
            println!("  {} is now {alert}: {lapse:?}", self.name);
            self.alert = alert;
        }
        let has_line = |at| has_line_of_sight(&Yard, cone.eye, at);
        self.memory.review(self.at, now, &Limits::default(), has_line, in_view);
        if let Some(change) = self.tracker.update(self.at, &self.memory, now, &Settings::default()) {
            println!("  {}'s tracker: {change:?}", self.name);
        }
    }

    fn raise_alert(&mut self, level: Alert, at: Pos, why: &str, now: u32) {
        if let Some(alert) = self.awareness.raise(self.alert, level, Some(at), now) {
            println!("  {} is now {alert}: {why}", self.name);
            self.alert = alert;
        }
    }

    /// Where he last saw his target.
    fn target(&self) -> Option<Pos> {
        self.tracker.target(&self.memory).map(|contact| contact.seen.1)
    }

    fn has_a_shot(&self) -> bool {
        let contact = self.tracker.target(&self.memory);
        contact.is_some_and(|it| it.clear && !it.lost && self.at.within(it.seen.1, GUN_RANGE))
    }

    /// Does what his role calls for. Returns the tile that he shoots at, if he shoots.
    fn act(&mut self, paths: &Pathfinder, occupied: &[Pos]) -> Option<Pos> {
        let place = self.target().or(self.awareness.focus);
        self.facing = place.and_then(|it| Facing::toward(self.at, it)).unwrap_or(self.facing);
        // The first arm that matches wins, so a role whose arm is below the reload waits for it.
        match (self.roles.first().map(|held| held.role), place) {
            (Some(Job::Attacker), Some(target)) => {
                self.rounds -= 1;
                println!("  {} shoots", self.name);
                return Some(target);
            }
            _ if self.rounds == 0 => {
                self.rounds = MAGAZINE;
                println!("  {} reloads", self.name);
            }
            (Some(Job::Chaser), _) if self.has_a_shot() => println!("  {} waits for a slot", self.name),
            (Some(Job::Chaser), Some(goal)) => self.walk(paths, occupied, goal, "chases"),
            (None, Some(goal)) if !self.alert.is_at_ease() => self.walk(paths, occupied, goal, "investigates"),
            _ => {}
        }
        None
    }

    /// Takes one step along the shortest path that avoids other people.
    fn walk(&mut self, paths: &Pathfinder, occupied: &[Pos], goal: Pos, verb: &str) {
        let extra = |at| if occupied.contains(&at) { 5 } else { 0 };
        let path = paths.search(&Yard, Query { from: self.at, to: goal, extra, bias: 0 }, |_| {});
        match path.unwrap_or_default().first() {
            Some(step) if occupied.contains(step) => println!("  {} {verb}, but his way is blocked", self.name),
            Some(&step) => {
                self.at = step;
                println!("  {} {verb}: he steps to {step}, on his way to {goal}", self.name);
            }
            None => {}
        }
    }
}

/// What the role dealer asks of each guard.
impl Candidate for Guard {
    type Id = &'static str;
    type Role = Job;
    type Reason = &'static str;

    fn id(&self) -> &'static str {
        self.name
    }
    fn held(&self) -> &[Held<Job>] {
        &self.roles
    }

    fn is_eligible(&self, job: Job) -> bool {
        match job {
            Job::Attacker => self.has_a_shot() && self.rounds > 0,
            Job::Chaser => self.target().is_some(),
        }
    }

    fn fitness(&self, job: Job) -> i32 {
        let distance = self.target().map_or(0, |it| self.at.distance(it));
        match job {
            Job::Attacker => 10 - distance,
            Job::Chaser => 0,
        }
    }

    fn hands_back(&self, job: Job) -> Option<&'static str> {
        (job == Job::Attacker && self.rounds == 0).then_some("magazine empty")
    }
}

fn deal_roles(guards: &mut [Guard], slots: &mut AttackSlots<&'static str>, now: u32) {
    // The most important role comes first. They are in one group, so a guard holds at most one. The default quota is 1.
    let job = |id| Role { group: Some("job"), ..Role::new(id) };
    let roles = [
        Role { quota: guards.len(), needs_slot: true, holder_bonus: 3, ..job(Job::Attacker) },
        Role { catch_all: true, ..job(Job::Chaser) },
    ];
    let (changes, auctions) = deal_and_explain(&roles, guards, slots, now);
    for auction in auctions.iter().filter(|it| changes.iter().any(|change| change.role == it.role)) {
        let bids = auction.bids.iter().map(|it| format!("{} {}", guards[it.unit].name, it.fitness + it.holder_bonus));
        if auction.bids.len() > auction.places.max(1) {
            println!("  bids for {:?}: {}", auction.role, bids.collect::<Vec<_>>().join(", "));
        }
    }
    for change in changes {
        let guard = &mut guards[change.unit];
        println!("  {} {:?}: {:?}", guard.name, change.role, change.kind);
        change.apply(&mut guard.roles, now);
    }
}

fn main() {
    let posts = [("Voss", 13, 0), ("Pike", 15, 4), ("Hale", 17, 1), ("Ruiz", 21, 3)];
    let mut guards = posts.map(|(name, x, y)| Guard { name, at: Pos::new(x, y), rounds: MAGAZINE, ..Guard::default() });
    let (mut intruder, mut health) = (Pos::new(2, 2), 9);
    let paths = Pathfinder::default();
    let mut slots = AttackSlots::new(Some(1));
    let mut noises = Vec::new();
    for now in 1..=60 {
        println!("tick {now}: the intruder is at {intruder}, with {health} health");
        for guard in &mut guards {
            guard.sense(intruder, &noises, now);
        }
        deal_roles(&mut guards, &mut slots, now);
        noises = vec![Noise::new(intruder, 9)];
        for index in 0..guards.len() {
            let occupied: Vec<Pos> = guards.iter().map(|it| it.at).chain([intruder]).collect();
            if let Some(shot_at) = guards[index].act(&paths, &occupied) {
                health -= i32::from(shot_at == intruder);
                noises.push(Noise::new(guards[index].at, 14));
            }
        }
        if health <= 0 || intruder == EXIT {
            return println!("The intruder {}.", if health <= 0 { "is down" } else { "got away" });
        }
        let step = paths.path(&Yard, intruder, EXIT).and_then(|path| path.first().copied());
        intruder = step.filter(|&it| guards.iter().all(|guard| guard.at != it)).unwrap_or(intruder);
    }
}
