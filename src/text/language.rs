//! What CLDR knows of a language: its plural rules, its direction, and how it writes numbers and lists.

use icu_decimal::DecimalFormatter;
use icu_decimal::input::Decimal;
use icu_decimal::options::GroupingStrategy;
use icu_list::ListFormatter;
use icu_list::options::{ListFormatterOptions, ListLength};
use icu_locale::{Locale, LocaleDirectionality};
use icu_plurals::{PluralCategory, PluralRules};

/// Stands for each item while a list is formatted, so that the items can be written separately.
const ITEM: &str = "\0";

#[derive(Debug)]
pub struct Language {
    locale: Locale,
    plurals: PluralRules,
    numbers: DecimalFormatter,
    lists: ListFormatter,
}

impl Language {
    /// `None` unless the tag is valid BCP 47.
    pub fn new(tag: &str) -> Option<Self> {
        let locale: Locale = tag.parse().ok()?;
        // Players type back the numbers that they are shown, and commands take only these digits.
        let latin_digits: Locale = format!("{}-u-nu-latn", locale.id).parse().ok()?;
        let brief = ListFormatterOptions::default().with_length(ListLength::Narrow);
        Some(Self {
            plurals: PluralRules::try_new_cardinal((&locale).into()).ok()?,
            // Four digits are not grouped.
            numbers: DecimalFormatter::try_new(
                (&latin_digits).into(),
                GroupingStrategy::Min2.into(),
            )
            .ok()?,
            lists: ListFormatter::try_new_and((&locale).into(), brief).ok()?,
            locale,
        })
    }

    pub fn tag(&self) -> String {
        self.locale.to_string()
    }

    /// The language without its script or region, such as `de`.
    pub fn code(&self) -> &str {
        self.locale.id.language.as_str()
    }

    pub fn is_right_to_left(&self) -> bool {
        LocaleDirectionality::new_common().is_right_to_left(&self.locale.id)
    }

    pub fn category_of(&self, count: i64) -> PluralCategory {
        self.plurals.category_for(count)
    }

    pub fn categories(&self) -> impl Iterator<Item = PluralCategory> {
        self.plurals.categories()
    }

    /// Writes `digits` with its last `decimals` digits after the point.
    pub fn number(&self, digits: i64, decimals: u8) -> String {
        let mut number = Decimal::from(digits);
        number.multiply_pow10(-i16::from(decimals));
        self.numbers.format(&number).to_string()
    }

    /// What goes before each item of a list of this length, and after the last.
    pub fn joints(&self, items: usize) -> Vec<String> {
        let list = self
            .lists
            .format(std::iter::repeat_n(ITEM, items))
            .to_string();
        list.split(ITEM).map(Into::into).collect()
    }
}

impl Default for Language {
    fn default() -> Self {
        Self::new("en").expect("English is compiled in")
    }
}

/// A plural category as CLDR and themes name it.
pub fn category_name(category: PluralCategory) -> String {
    format!("{category:?}").to_lowercase()
}
