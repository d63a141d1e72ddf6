//! Timsort, making the very comparisons that V8 makes. With a comparator that is not consistent, such as
//! `a > b ? 1 : -1`, the result depends on them.

use std::ops::Range;

/// How often one run must win in a row before the merge starts to gallop.
const MIN_GALLOP: usize = 7;

struct Sorter<'a, F> {
    items: &'a mut [usize],
    less: F,
    runs: Vec<Range<usize>>,
    min_gallop: usize,
}

/// Sorts `items` by `less`. After an error their order is arbitrary.
pub(super) fn sort<E>(items: &mut [usize], less: impl FnMut(usize, usize) -> Result<bool, E>) -> Result<(), E> {
    let length = items.len();
    let shift = (usize::BITS - length.leading_zeros()).saturating_sub(6);
    let min_run = length.div_ceil(1 << shift);
    let mut sorter = Sorter { items, less, runs: Vec::new(), min_gallop: MIN_GALLOP };
    let mut start = 0;
    while start < length {
        let natural_end = sorter.find_run(start)?;
        let end = natural_end.max(length.min(start + min_run));
        sorter.insert(start, natural_end..end)?;
        sorter.runs.push(start..end);
        sorter.collapse(false)?;
        start = end;
    }
    sorter.collapse(true)
}

/// How many leading items of `run` are `before` the key, probing outwards from `hint`.
fn gallop<E>(run: &[usize], hint: usize, mut before: impl FnMut(usize) -> Result<bool, E>) -> Result<usize, E> {
    let (mut last, mut offset) = (0, 1);
    let (mut low, mut high) = if before(run[hint])? {
        let limit = run.len() - hint;
        while offset < limit && before(run[hint + offset])? {
            (last, offset) = (offset, offset * 2 + 1);
        }
        (hint + last + 1, hint + offset.min(limit))
    } else {
        let limit = hint + 1;
        while offset < limit && !before(run[hint - offset])? {
            (last, offset) = (offset, offset * 2 + 1);
        }
        (hint + 1 - offset.min(limit), hint - last)
    };
    while low < high {
        let middle = low + (high - low) / 2;
        if before(run[middle])? { low = middle + 1 } else { high = middle }
    }
    Ok(high)
}

impl<E, F: FnMut(usize, usize) -> Result<bool, E>> Sorter<'_, F> {
    /// The end of the run that begins at `start`. A descending run is reversed.
    fn find_run(&mut self, start: usize) -> Result<usize, E> {
        let mut end = start + 1;
        if end == self.items.len() {
            return Ok(end);
        }
        let descending = (self.less)(self.items[end], self.items[start])?;
        end += 1;
        while end < self.items.len() && (self.less)(self.items[end], self.items[end - 1])? == descending {
            end += 1;
        }
        if descending {
            self.items[start..end].reverse();
        }
        Ok(end)
    }

    /// Extends the run at `start` over `unsorted` by binary insertion.
    fn insert(&mut self, start: usize, unsorted: Range<usize>) -> Result<(), E> {
        for next in unsorted {
            let (mut low, mut high) = (start, next);
            while low < high {
                let middle = low + (high - low) / 2;
                if (self.less)(self.items[next], self.items[middle])? { high = middle } else { low = middle + 1 }
            }
            self.items[low..=next].rotate_right(1);
        }
        Ok(())
    }

    /// Merges runs until their lengths fall off quickly enough, or until one is left.
    fn collapse(&mut self, all: bool) -> Result<(), E> {
        while self.runs.len() > 1 {
            let length = |at: usize| self.runs[at].len();
            let balanced = |at: usize| at < 2 || length(at - 2) > length(at - 1) + length(at);
            let at = self.runs.len() - 2;
            if all || !balanced(at + 1) || !balanced(at) {
                self.merge(if at > 0 && length(at - 1) < length(at + 1) { at - 1 } else { at })?;
            } else if length(at) <= length(at + 1) {
                self.merge(at)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// How many items of `run` are less than `key`.
    fn count_less(&mut self, run: &[usize], key: usize, hint: usize) -> Result<usize, E> {
        gallop(run, hint, |item| (self.less)(item, key))
    }

    /// How many items of `run` are not greater than `key`.
    fn count_up_to(&mut self, run: &[usize], key: usize, hint: usize) -> Result<usize, E> {
        gallop(run, hint, |item| Ok(!(self.less)(key, item)?))
    }

    fn merge(&mut self, at: usize) -> Result<(), E> {
        let (left, right) = (self.runs[at].clone(), self.runs.remove(at + 1));
        self.runs[at].end = right.end;
        let (a, b) = (self.items[left.clone()].to_vec(), self.items[right].to_vec());
        let in_place = self.count_up_to(&a, b[0], 0)?;
        let a = &a[in_place..];
        let Some(&last) = a.last() else { return Ok(()) };
        let b = &b[..self.count_less(&b, last, b.len() - 1)?];
        if b.is_empty() {
            return Ok(());
        }
        let merged = if a.len() <= b.len() { self.merge_from_front(a, b)? } else { self.merge_from_back(a, b)? };
        self.items[left.start + in_place..][..merged.len()].copy_from_slice(&merged);
        Ok(())
    }

    /// `b` is known to hold the first item, and `a` the last.
    fn merge_from_front(&mut self, mut a: &[usize], mut b: &[usize]) -> Result<Vec<usize>, E> {
        let mut out = Vec::with_capacity(a.len() + b.len());
        let mut min_gallop = self.min_gallop;
        'merge: {
            macro_rules! take {
                ($run:ident, $count:expr) => {{
                    let (taken, rest) = $run.split_at($count);
                    out.extend_from_slice(taken);
                    $run = rest;
                    if b.is_empty() || a.len() <= 1 {
                        break 'merge;
                    }
                }};
            }
            take!(b, 1);
            loop {
                let (mut a_wins, mut b_wins) = (0, 0);
                while a_wins.max(b_wins) < min_gallop {
                    if (self.less)(b[0], a[0])? {
                        take!(b, 1);
                        (a_wins, b_wins) = (0, b_wins + 1);
                    } else {
                        take!(a, 1);
                        (a_wins, b_wins) = (a_wins + 1, 0);
                    }
                }
                min_gallop += 1;
                loop {
                    min_gallop = (min_gallop - 1).max(1);
                    self.min_gallop = min_gallop;
                    a_wins = self.count_up_to(a, b[0], 0)?;
                    take!(a, a_wins);
                    take!(b, 1);
                    b_wins = self.count_less(b, a[0], 0)?;
                    take!(b, b_wins);
                    take!(a, 1);
                    if a_wins.max(b_wins) < MIN_GALLOP {
                        break;
                    }
                }
                min_gallop += 1;
                self.min_gallop = min_gallop;
            }
        }
        Ok([&out, b, a].concat())
    }

    /// The mirror image of `merge_from_front`.
    fn merge_from_back(&mut self, mut a: &[usize], mut b: &[usize]) -> Result<Vec<usize>, E> {
        let mut out = Vec::with_capacity(a.len() + b.len());
        let mut min_gallop = self.min_gallop;
        'merge: {
            macro_rules! take {
                ($run:ident, $count:expr) => {{
                    let (rest, taken) = $run.split_at($run.len() - $count);
                    out.extend(taken.iter().rev());
                    $run = rest;
                    if a.is_empty() || b.len() <= 1 {
                        break 'merge;
                    }
                }};
            }
            take!(a, 1);
            loop {
                let (mut a_wins, mut b_wins) = (0, 0);
                while a_wins.max(b_wins) < min_gallop {
                    if (self.less)(b[b.len() - 1], a[a.len() - 1])? {
                        take!(a, 1);
                        (a_wins, b_wins) = (a_wins + 1, 0);
                    } else {
                        take!(b, 1);
                        (a_wins, b_wins) = (0, b_wins + 1);
                    }
                }
                min_gallop += 1;
                loop {
                    min_gallop = (min_gallop - 1).max(1);
                    self.min_gallop = min_gallop;
                    a_wins = a.len() - self.count_up_to(a, b[b.len() - 1], a.len() - 1)?;
                    take!(a, a_wins);
                    take!(b, 1);
                    b_wins = b.len() - self.count_less(b, a[a.len() - 1], b.len() - 1)?;
                    take!(b, b_wins);
                    take!(a, 1);
                    if a_wins.max(b_wins) < MIN_GALLOP {
                        break;
                    }
                }
                min_gallop += 1;
                self.min_gallop = min_gallop;
            }
        }
        out.reverse();
        Ok([b, a, &out].concat())
    }
}
