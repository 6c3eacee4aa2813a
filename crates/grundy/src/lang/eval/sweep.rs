//! A quicker way through a last `for` whose results are lists that lie evenly on a straight line.

use super::machine::{Machine, Sink, Sum};
use super::members::Members;
use crate::base::Flow;
use crate::lang::rule::Line;
use crate::lang::syntax::{Clause, Frame};

/// Fewer members than this are not worth it.
const FEW: u64 = 5;

impl Machine {
    /// Hands `sink` the moves of that `for`. At any doubt the plain evaluator does the work.
    pub(super) fn swept(
        &self,
        line: &Line,
        frame: &mut Frame,
        sum: &mut Sum,
        sink: &mut impl Sink,
    ) -> Flow {
        let last = &line.clauses[line.clauses.len() - 1..];
        let [Clause::For { slot, set, .. }] = last else {
            unreachable!("a sweep ends with a `for`")
        };
        if let Members::Range(first, len @ FEW..0x7fff_ffff_ffff_ffff) = self.members(set, frame)? {
            let mut at = |member: i64| {
                let mut found = None;
                frame[*slot] = member;
                let mut keep = |sum: &Sum| {
                    found = Some(sum.numbers.clone());
                    Ok(())
                };
                self.emit(line, frame, sum, &mut keep).ok().and(found)
            };
            // What neither overflows nor is negative at the ends does neither in between.
            let steps = len as i64 - 1;
            if let (Some(end), Some(start)) = (at(first + steps), at(first)) {
                let rise = |(end, start): (&i64, i64)| {
                    if *end == start { 0 } else { (end - start) / steps }
                };
                let step: Vec<i64> = end.iter().zip(start).map(rise).collect();
                return sink.run(sum, &step, len, self);
            }
        }
        self.each(last, frame, &mut |frame| self.emit(line, frame, sum, sink))
    }
}
