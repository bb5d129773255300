//! A wide family of hard puzzles, each told by a few numbers that a hill-climb can vary.

use lockfit::generate::Dice;

use crate::board::{Board, Puzzle};

/// Lengths are for a key of side 4096, and shrink with it.
#[derive(Clone, Copy, Debug)]
pub struct Design {
    /// The key is a random sequence of this period, read at `row * slope.0 + col * slope.1`.
    pub period: usize,
    pub slope: (usize, usize),
    /// One cell in this many of the sequence is a bump, and its first always is.
    pub one_in: usize,
    /// The rows and columns that are stamped from the key's middle, before it is flawed.
    pub stamp: (usize, usize),
    /// How far the lock is solid above and below that, and to its left and right.
    pub margins: (usize, usize),
    /// The key has a flaw where `row * flaw_slope.0 + col * flaw_slope.1` is a multiple of
    /// `flaw_spacing`, unless that is zero.
    pub flaw_spacing: usize,
    pub flaw_slope: (usize, usize),
    /// How many cells are flipped at random.
    pub key_flaws: usize,
    pub lock_flaws: usize,
}

impl Design {
    /// A solid key, on a lock of one hole.
    pub const PLAIN: Self = Self {
        period: 1,
        slope: (1, 1),
        one_in: 2,
        stamp: (1, 1),
        margins: (0, 0),
        flaw_spacing: 0,
        flaw_slope: (1, 1),
        key_flaws: 0,
        lock_flaws: 0,
    };

    pub fn puzzle(&self, side: usize) -> Puzzle {
        let scaled = |length: usize| (length * side).div_ceil(4096);
        let mut dice = Dice::new(1);
        let (period, (down, across)) = (self.period, self.slope);
        let mut sequence =
            Vec::from_iter((0..period).map(|at| at == 0 || dice.below(self.one_in) == 0));
        if (period, across) == (down * down + 1, 1) {
            // A quarter turn then multiplies each index by `down`. A sequence that does not mind
            // makes all four turns as hard as the first.
            for at in 0..period {
                let turned = (0..4).map(|turns| at * (down.pow(turns) % period) % period);
                sequence[at] = sequence[turned.min().unwrap()];
            }
        }
        let (mut at, across) = (0, across % period);
        let mut key = Board::new(side, side, |row, col| {
            at = if col == 0 { row * down % period } else { at + across };
            at = at.min(at.wrapping_sub(period));
            sequence[at]
        });

        let (rows, cols) = (scaled(self.stamp.0), scaled(self.stamp.1));
        let above = scaled(self.margins.0).min((side - rows) / 2);
        let beside = scaled(self.margins.1).min((side - cols) / 2);
        let middle = ((side - rows) / 2, (side - cols) / 2);
        let mut lock = key.stamp(middle, (rows, cols), [above, beside, above, beside]);

        if self.flaw_spacing > 0 {
            let (spacing, (down, across)) = (scaled(self.flaw_spacing), self.flaw_slope);
            let mut columns = vec![Vec::new(); spacing];
            (0..side).for_each(|col| columns[col * across % spacing].push(col));
            for row in 0..side {
                let flawed = &columns[(spacing - row * down % spacing) % spacing];
                flawed.iter().for_each(|&col| key.flip(row, col));
            }
        }
        (0..scaled(self.key_flaws)).for_each(|_| key.flip(dice.below(side), dice.below(side)));
        (0..self.lock_flaws)
            .for_each(|_| lock.flip(above + dice.below(rows), beside + dice.below(cols)));
        Puzzle { key, lock }
    }

    /// A copy with one to three of its numbers changed.
    pub fn varied(mut self, dice: &mut Dice) -> Self {
        for _ in 0..dice.between(1, 3) {
            let choices = [
                (&mut self.period, 1, 16384),
                (&mut self.slope.0, 0, 128),
                (&mut self.slope.1, 0, 128),
                (&mut self.one_in, 1, 4096),
                (&mut self.stamp.0, 1, 4096),
                (&mut self.stamp.1, 1, 4096),
                (&mut self.margins.0, 0, 2048),
                (&mut self.margins.1, 0, 2048),
                (&mut self.flaw_spacing, 0, 8192),
                (&mut self.flaw_slope.0, 0, 64),
                (&mut self.flaw_slope.1, 0, 64),
                (&mut self.key_flaws, 0, 1 << 22),
                (&mut self.lock_flaws, 0, 4),
            ];
            let choice = dice.below(choices.len());
            let (number, least, most): (&mut usize, _, usize) =
                choices.into_iter().nth(choice).unwrap();
            let changed = if dice.below(3) == 0 {
                let scale = dice.between(0, most.ilog2() as usize);
                dice.between(0, 1 << scale)
            } else {
                dice.between(*number * 2 / 3, *number * 3 / 2 + 1)
            };
            *number = changed.clamp(least, most);
            // Seldom found by chance: the keys that look the same in all four turns.
            if choice == 1 && dice.below(2) == 0 {
                (self.period, self.slope.1) = (self.slope.0.pow(2) + 1, 1);
            }
        }
        self
    }
}
