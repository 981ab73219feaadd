//! One page of a long list.

#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub number: i64,
    pub last: i64,
    pub size: i64,
}

impl Page {
    pub fn offset(self) -> i64 {
        (self.number - 1) * self.size
    }
}
