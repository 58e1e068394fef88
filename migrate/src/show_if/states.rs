//! Lists of formulas that share their equal blocks, so that a change costs little however long the
//! list is, and equal lists have equal handles.

use std::collections::HashMap;

use super::{Formula, Logic};

/// A handle into [`States`].
pub(super) type State = u32;

const BITS: u32 = 4;
const WIDTH: usize = 1 << BITS;

/// Formulas at the lowest level, and above it the handles of blocks.
type Block = [u32; WIDTH];

/// Holds lists of one length. One of them is open, to be read and changed.
pub(super) struct States {
    blocks: Vec<Block>,
    handles: HashMap<Block, State>,
    /// The level of the block that stands for a whole list.
    top: u32,
    open: State,
    changes: Vec<Option<Formula>>,
    /// Where `changes` holds something.
    changed: Vec<usize>,
    unions: HashMap<(u32, [State; 2]), State>,
}

impl States {
    /// The open list is all false.
    pub(super) fn new(length: usize) -> Self {
        let mut states = Self {
            blocks: Vec::new(),
            handles: HashMap::new(),
            top: length.max(1).ilog2() / BITS,
            open: Logic::FALSE,
            changes: vec![None; length],
            changed: Vec::new(),
            unions: HashMap::new(),
        };
        for _ in 0..=states.top {
            states.open = states.intern([states.open; WIDTH]);
        }
        states
    }

    /// Discards the changes to the list that was open.
    pub(super) fn open(&mut self, state: State) {
        self.open = state;
        for index in self.changed.drain(..) {
            self.changes[index] = None;
        }
    }

    pub(super) fn get(&self, index: usize) -> Formula {
        if let Some(formula) = self.changes[index] {
            return formula;
        }
        let (mut handle, mut level) = (self.open, self.top + 1);
        while level > 0 {
            level -= 1;
            handle = self.blocks[handle as usize][digit(index, level)];
        }
        handle
    }

    pub(super) fn set(&mut self, index: usize, formula: Formula) {
        if self.changes[index].replace(formula).is_none() {
            self.changed.push(index);
        }
    }

    /// The handle of the open list with its changes.
    pub(super) fn save(&mut self) -> State {
        if self.changed.is_empty() {
            return self.open;
        }
        let mut changed = std::mem::take(&mut self.changed);
        changed.sort_unstable();
        self.open = self.apply(self.open, self.top, &changed);
        changed.clear();
        self.changed = changed;
        self.open
    }

    /// For lists of only true and false: the one that is true wherever either is.
    pub(super) fn union(&mut self, one: State, other: State) -> State {
        self.union_at(self.top, [one, other])
    }

    fn union_at(&mut self, level: u32, both: [State; 2]) -> State {
        if both[0] == both[1] {
            return both[0];
        } else if let Some(&known) = self.unions.get(&(level, both)) {
            return known;
        }
        let [mut block, other] = both.map(|handle| self.blocks[handle as usize]);
        for (entry, other) in block.iter_mut().zip(other) {
            *entry = match level {
                0 => other.max(*entry),
                _ => self.union_at(level - 1, [*entry, other]),
            };
        }
        let union = self.intern(block);
        self.unions.insert((level, both), union);
        union
    }

    fn apply(&mut self, handle: State, level: u32, changed: &[usize]) -> State {
        let mut block = self.blocks[handle as usize];
        for part in changed.chunk_by(|&a, &b| digit(a, level) == digit(b, level)) {
            let entry = &mut block[digit(part[0], level)];
            *entry = match level {
                0 => self.changes[part[0]].take().unwrap_or(*entry),
                _ => self.apply(*entry, level - 1, part),
            };
        }
        if block == self.blocks[handle as usize] { handle } else { self.intern(block) }
    }

    fn intern(&mut self, block: Block) -> State {
        let fresh = self.blocks.len() as State;
        let handle = *self.handles.entry(block).or_insert(fresh);
        if handle == fresh {
            self.blocks.push(block);
        }
        handle
    }
}

/// Where a block of this level holds the formula at `index`.
fn digit(index: usize, level: u32) -> usize {
    (index >> (BITS * level)) % WIDTH
}
