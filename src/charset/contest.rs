//! Finds the charset and the language in which the evidence costs least.

use super::Cost;
use super::evidence::Evidence;
use super::legacy::Legacy;
use super::model::Model;
use super::reading::Reading;

pub struct Contest<'a> {
    evidence: &'a [Evidence<'a>],
    /// Whether there is anything else to go by if one text is no text at all.
    allows_binary: bool,
    /// What a charset must stay below to take the lead.
    best_cost: Cost,
    leader: Option<Legacy>,
    /// The latest charset's reading of each text that has a sample, and whether the text is valid.
    readings: Vec<(Reading, bool)>,
    units: Vec<u16>,
}

impl<'a> Contest<'a> {
    /// Legacy charsets must beat `utf8_cost`, if there is one.
    pub fn new(evidence: &'a [Evidence<'a>], utf8_cost: Option<Cost>) -> Self {
        let sampled = evidence.iter().take_while(|item| !item.sample.is_empty());
        Self {
            evidence,
            allows_binary: evidence.len() > 1,
            best_cost: utf8_cost.unwrap_or(Cost::MAX),
            leader: None,
            readings: sampled.map(|_| Default::default()).collect(),
            units: Vec::new(),
        }
    }

    /// Tries `charset` with each model. A model comes with its cost before any text is seen.
    pub fn enter(&mut self, charset: Legacy, models: impl Iterator<Item = (&'static Model, Cost)>) {
        let Some(undecodable) = self.read(charset) else {
            return;
        };
        for (model, prior) in models {
            let cost = self.total(model, prior.saturating_add(undecodable));
            if cost < self.best_cost {
                self.best_cost = cost;
                self.leader = Some(charset);
            }
        }
    }

    pub fn winner(&self) -> Option<Legacy> {
        self.leader
    }

    /// Reads the texts, and returns the cost of those that do not decode; `None` if none does.
    fn read(&mut self, charset: Legacy) -> Option<Cost> {
        let mut undecodable: Cost = 0;
        let mut decodes_any = false;
        for (index, item) in self.evidence.iter().enumerate() {
            let is_valid = charset.decode(item.text, &mut self.units);
            decodes_any |= is_valid;
            if !is_valid {
                undecodable = undecodable.saturating_add(item.undecodable_cost());
            }
            let Some((reading, is_read)) = self.readings.get_mut(index) else {
                continue;
            };
            *is_read = is_valid;
            if is_valid {
                if *item.sample != *item.text {
                    charset.decode(&item.sample, &mut self.units);
                }
                reading.read(&self.units);
            }
        }
        decodes_any.then_some(undecodable)
    }

    /// Adds the readings' costs to `total`, but only for as long as it could still win.
    fn total(&self, model: &Model, mut total: Cost) -> Cost {
        for (item, (reading, is_read)) in self.evidence.iter().zip(&self.readings) {
            let room = self.best_cost.saturating_sub(total);
            if !is_read || room == 0 {
                continue;
            }
            let cost = if self.allows_binary {
                let limit = item.text_cost_that_counts_as(room);
                item.cost_if_maybe_binary(reading.cost(model, limit))
            } else {
                reading.cost(model, room)
            };
            total = total.saturating_add(cost);
        }
        total
    }
}
