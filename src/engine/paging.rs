//! One page of a list, as chosen by an optional argument.

use crate::text::{Msg, msg};

#[derive(Clone, Copy, Debug)]
pub struct Page {
    number: usize,
    last: usize,
    size: usize,
}

impl Page {
    pub fn of(argument: Option<&str>, items: usize, size: usize) -> Result<Self, Msg> {
        let last = items.div_ceil(size).max(1);
        let number = argument
            .map_or(Some(1), |text| text.parse().ok())
            .filter(|number| (1..=last).contains(number));
        Ok(Self {
            number: number.ok_or(msg!(general.bad_page, last))?,
            last,
            size,
        })
    }

    pub fn offset(self) -> usize {
        (self.number - 1) * self.size
    }

    pub fn take<T>(self, items: &[T]) -> impl Iterator<Item = &T> {
        items.iter().skip(self.offset()).take(self.size)
    }

    /// A note such as `(page 1 of 3)`, or `None` if there is only one page.
    pub fn note(self) -> Option<Msg> {
        (self.last > 1).then(|| msg!(general.page, number = self.number, last = self.last))
    }
}
