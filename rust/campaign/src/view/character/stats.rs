//! Pools and channels, each with its breakdown.

use kernel::effects::{Effect, GrantKind, Op};
use kernel::text;
use kernel::text::Text;

use crate::common::tables::{Channel, Pool, Table};
use crate::content::{AilmentRisk, Catalogue, ChannelDef, ChannelGroup, Definition, Hazard};
use crate::person::health::save_chance;
use crate::view::pages::{Entry, PersonView, Section};
use crate::view::text::{
    Line, content_words, edge_text, effect_lines, grant_name, grant_text, out_of, signed, step_line,
};

impl PersonView<'_> {
    /// Builds the section on health and the other pools.
    pub fn pools(&self) -> Section {
        let pool = |&pool: &Pool| {
            let (current, maximum) = (
                self.stats.current(self.person, pool),
                self.stats.maximum(pool),
            );
            let of_maximum = self
                .content
                .people
                .channels
                .by_id(pool.maximum().id())
                .map(|channel| self.channel(channel));
            Entry {
                id: pool.id().into(),
                title: pool.title(),
                value: out_of(current, maximum),
                meter: Some((current, maximum)),
                number: Some((current, "points".into())),
                is_troubled: 4 * self.stats.strain(self.person, pool) > 3 * maximum,
                ..of_maximum.unwrap_or_default()
            }
        };
        Section::new("pools", text!("Pools"), Pool::ALL.iter().map(pool))
    }

    /// Builds the section on the rates of recovery.
    pub fn recovery(&self) -> Section {
        Section::new(
            "recovery",
            text!("Recovery"),
            self.channels_in(ChannelGroup::Recovery),
        )
    }

    /// Builds a section for each group of channels.
    pub fn channel_sections(&self) -> Vec<Section> {
        let groups = [
            (
                "field",
                ChannelGroup::Field,
                text!("Channels · in the field"),
            ),
            ("work", ChannelGroup::Work, text!("Channels · at work")),
            (
                "battle",
                ChannelGroup::Battle,
                text!("Channels · in battle"),
            ),
            ("magic", ChannelGroup::Magic, text!("Channels · casting")),
            ("attributes", ChannelGroup::Attribute, text!("Attributes")),
        ];
        groups
            .into_iter()
            .map(|(id, group, title)| Section::new(id, title, self.channels_in(group)))
            .collect()
    }

    /// Builds one channel's entry, with each step that leads to its value.
    pub fn channel(&self, channel: &ChannelDef) -> Entry {
        let (resolved, id) = (&self.stats.resolved, channel.id.as_str());
        let (value, steps) = (resolved.value(id), resolved.steps(id));
        let is_ailment = |label: &Text| {
            self.person
                .ailments
                .keys()
                .any(|id| self.content.people.ailments.name_of(id) == *label)
        };
        let troubles = steps
            .windows(2)
            .filter(|pair| pair[1].total < pair[0].total && is_ailment(pair[1].source));
        let summary = Text::join(", ", troubles.map(|pair| pair[1].source.clone()));

        let mut lines: Vec<_> = steps
            .iter()
            .filter(|step| step.op != Op::Base || step.total != 0 || steps.len() == 1)
            .map(step_line)
            .collect();
        lines.extend(
            resolved
                .edge(id)
                .map(|edge| Line::sentence(text!("It is rolled {edge}.", edge = edge_text(edge)))),
        );
        lines.extend(self.save_chances(id));
        Entry {
            value: match channel.unit.as_str() {
                "points" if value.abs() == 1 => text!("{value} point", value = value),
                "rating" => text!("rating {value}", value = value),
                "weight" => text!("weight {value}", value = value),
                "bonus" => signed(value),
                "score" => value.into(),
                unit => text!("{value} {unit}", value = value, unit = content_words(unit)),
            },
            number: Some((value, channel.unit.clone())),
            blurb: channel.blurb(),
            is_troubled: !summary.is_empty(),
            summary,
            lines,
            ..Entry::new(id, channel.name())
        }
    }

    /// Builds the section on granted senses, defences, actions and tags, each with its sources.
    pub(crate) fn grants(&self) -> Section {
        let kinds = [
            (GrantKind::Sense, text!("sense")),
            (GrantKind::Defence, text!("defence")),
            (GrantKind::Action, text!("technique")),
            (GrantKind::Tag, text!("quirk")),
        ];
        let entries = kinds.into_iter().flat_map(|(kind, value)| {
            self.stats
                .resolved
                .granted(kind)
                .map(move |(name, granted)| Entry {
                    value: value.clone(),
                    summary: text!(
                        "{rule}. From {sources}.",
                        rule = grant_text(self.content, kind, name),
                        sources = Text::join(", ", granted.sources.clone())
                    ),
                    ..Entry::new(name, grant_name(self.content, kind, name))
                })
        });
        Section::new("gifts", text!("Senses and quirks"), entries)
    }

    pub(crate) fn effect_lines(&self, effects: &[Effect], local: (&str, i64)) -> Vec<Line> {
        effect_lines(self.content, &self.stats, effects, local)
    }

    fn channels_in(&self, group: ChannelGroup) -> impl Iterator<Item = Entry> {
        self.content
            .people
            .channels
            .iter()
            .filter(move |channel| channel.group == group)
            .map(|channel| self.channel(channel))
    }

    /// The true odds of this save against each hazard that calls for it, where the fleet now is.
    fn save_chances(&self, id: &str) -> Vec<Line> {
        let danger = self
            .campaign
            .planet_under_fleet(self.content)
            .map_or(1, |planet| planet.danger);
        let hazards = self.content.planet_kinds.iter().map(|kind| &kind.hazard);
        let harms = hazards.flat_map(|hazard| hazard.harms.iter().map(move |harm| (hazard, harm)));
        let line = |(hazard, harm): (&Hazard, &AilmentRisk)| {
            let label = text!(
                "Against {harm}, in {hazard} at danger {danger}",
                harm = self.content.people.ailments.name_of(&harm.ailment),
                hazard = content_words(&hazard.name).lower(),
                danger = danger
            );
            Line::new(
                label,
                text!("{chance}%", chance = save_chance(&self.stats, harm, danger)),
            )
        };
        harms
            .filter(|(_, harm)| Channel::save(harm.save).id() == id)
            .map(line)
            .collect()
    }
}
