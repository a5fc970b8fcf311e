//! Reads and writes the tables of a SoundFont 2 file. Modulators are left out, since rustysynth
//! ignores them.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::ops::Range;

use anyhow::{Context, Result};
use riff::{Chunk, ChunkContents, ChunkId, LIST_ID, RIFF_ID};

/// The format wants 46 silent points after each sample.
const PADDING_BYTES: usize = 92;
const NAME_BYTES: usize = 20;
const MODULATOR_BYTES: usize = 10;
const SAMPLE_BYTES: usize = 46;
const MONO: u16 = 1;
const PRESETS: Tables = Tables {
    ids: [b"phdr", b"pbag", b"pmod", b"pgen"],
    header_bytes: 38,
    first_zone_at: 24,
    last_generator: INSTRUMENT,
};
const INSTRUMENTS: Tables = Tables {
    ids: [b"inst", b"ibag", b"imod", b"igen"],
    header_bytes: 22,
    first_zone_at: 20,
    last_generator: SAMPLE,
};

// The numbers of the generators, which are a zone's settings.
pub const PAN: u16 = 17;
pub const INSTRUMENT: u16 = 41;
pub const KEY_RANGE: u16 = 43;
pub const VELOCITY_RANGE: u16 = 44;
pub const ATTENUATION: u16 = 48;
pub const COARSE_TUNE: u16 = 51;
pub const SAMPLE: u16 = 53;
pub const ROOT_KEY: u16 = 58;

/// The value of each of a zone's generators.
pub type Zone = BTreeMap<u16, u16>;
type Chunks<'a> = BTreeMap<[u8; 4], &'a [u8]>;

#[derive(Default)]
pub struct Font {
    /// The chunks that give its name, author and copyright.
    pub info: Vec<(ChunkId, Vec<u8>)>,
    pub presets: Vec<Group>,
    pub instruments: Vec<Group>,
    pub samples: Vec<Sample>,
}

/// A preset or an instrument.
pub struct Group {
    pub header: Vec<u8>,
    pub zones: Vec<Zone>,
}

#[derive(Clone)]
pub struct Sample {
    pub data: Vec<u8>,
    pub root_key: u8,
    name: Vec<u8>,
    /// In points from the sample's start.
    looped: [u32; 2],
    rate: u32,
    correction: u8,
}

/// How presets, or instruments, are laid out.
struct Tables {
    /// The chunks of headers, zones, modulators and generators.
    ids: [&'static [u8; 4]; 4],
    header_bytes: usize,
    first_zone_at: usize,
    last_generator: u16,
}

impl Font {
    pub fn read(file: &[u8]) -> Result<Self> {
        let (mut info, mut chunks) = (Vec::new(), Chunks::new());
        let mut cursor = Cursor::new(file);
        let root = Chunk::read(&mut cursor, 0)?;
        for list in root.iter(&mut cursor).collect::<Result<Vec<_>, _>>()? {
            let is_info = &list.read_type(&mut cursor)?.value == b"INFO";
            for chunk in list.iter(&mut cursor) {
                let chunk = chunk?;
                let start = chunk.offset() as usize + 8;
                let bytes = part(file, start..start + chunk.len() as usize)?;
                chunks.insert(chunk.id().value, bytes);
                info.extend(is_info.then(|| (chunk.id(), bytes.to_vec())));
            }
        }
        let waves = table(&chunks, b"smpl")?;
        let headers = Vec::from_iter(table(&chunks, b"shdr")?.chunks_exact(SAMPLE_BYTES));
        // Every table ends with a record that only marks the end of the one before.
        let samples = headers.windows(2).map(|pair| Sample::read(pair[0], waves));
        Ok(Self {
            info,
            presets: PRESETS.read(&chunks)?,
            instruments: INSTRUMENTS.read(&chunks)?,
            samples: samples.collect::<Result<_>>()?,
        })
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        let (mut waves, mut headers) = (Vec::new(), Vec::new());
        for sample in &self.samples {
            headers.extend(sample.header(waves.len() as u32 / 2));
            waves.extend(&sample.data);
            waves.extend([0; PADDING_BYTES]);
        }
        headers.extend([0; SAMPLE_BYTES]);
        let mut tables = PRESETS.write(&self.presets);
        tables.extend(INSTRUMENTS.write(&self.instruments));
        tables.push(chunk(b"shdr", headers));
        let info = self.info.iter();
        let info = info.map(|(id, bytes)| chunk(&id.value, bytes.clone()));
        let lists = [
            (*b"INFO", info.collect()),
            (*b"sdta", vec![chunk(b"smpl", waves)]),
            (*b"pdta", tables),
        ]
        .map(|(value, chunks)| ChunkContents::Children(LIST_ID, ChunkId { value }, chunks));
        let mut file = Cursor::new(Vec::new());
        ChunkContents::Children(RIFF_ID, ChunkId { value: *b"sfbk" }, lists.into())
            .write(&mut file)?;
        Ok(file.into_inner())
    }
}

impl Group {
    /// Returns a preset's bank and patch.
    pub fn address(&self) -> (u16, u16) {
        let at = |offset| word(&self.header, NAME_BYTES + offset);
        (at(2), at(0))
    }
}

impl Sample {
    /// Returns the level of its first half second.
    pub fn opening_decibels(&self) -> f64 {
        let points = self.data.chunks_exact(2).take(self.rate as usize / 2);
        let count = points.len() as f64;
        let power = points.map(|point| f64::from(word(point, 0).cast_signed()).powi(2));
        10.0 * (power.sum::<f64>() / count).log10()
    }

    fn read(header: &[u8], waves: &[u8]) -> Result<Self> {
        let [start, end, loop_start, loop_end, rate] = [0, 4, 8, 12, 16].map(|offset| {
            let at = NAME_BYTES + offset;
            u32::from(word(header, at)) | u32::from(word(header, at + 2)) << 16
        });
        Ok(Self {
            data: part(waves, 2 * start as usize..2 * end as usize)?.into(),
            root_key: header[40],
            name: header[..NAME_BYTES].into(),
            looped: [loop_start, loop_end].map(|point| point.saturating_sub(start)),
            rate,
            correction: header[41],
        })
    }

    fn header(&self, start: u32) -> Vec<u8> {
        let points = [
            0,
            self.data.len() as u32 / 2,
            self.looped[0],
            self.looped[1],
        ];
        let mut header = self.name.clone();
        header.extend(points.iter().flat_map(|at| (start + at).to_le_bytes()));
        header.extend(self.rate.to_le_bytes());
        header.extend([self.root_key, self.correction]);
        header.extend(words(0, MONO));
        header
    }
}

impl Tables {
    fn read(&self, chunks: &Chunks) -> Result<Vec<Group>> {
        let [headers, zones, _, generators] = self.ids.map(|id| table(chunks, id));
        let (headers, zones, generators) = (headers?, zones?, generators?);
        let zone = |index: usize| {
            let bounds = part(zones, 4 * index..4 * index + 8)?;
            let [from, to] = [0, 4].map(|at| 4 * usize::from(word(bounds, at)));
            let pairs = part(generators, from..to)?.chunks_exact(4);
            Ok(pairs.map(|pair| (word(pair, 0), word(pair, 2))).collect())
        };
        let group = |pair: &[&[u8]]| {
            let [from, to] = [0, 1].map(|index| word(pair[index], self.first_zone_at).into());
            Ok(Group {
                header: pair[0].into(),
                zones: (from..to).map(zone).collect::<Result<_>>()?,
            })
        };
        let headers = Vec::from_iter(headers.chunks_exact(self.header_bytes));
        headers.windows(2).map(group).collect()
    }

    fn write(&self, groups: &[Group]) -> Vec<ChunkContents> {
        let (mut headers, mut zones, mut generators) = (Vec::new(), Vec::new(), Vec::new());
        let count = |table: &Vec<u8>| (table.len() / 4) as u16;
        let end = Group {
            header: vec![0; self.header_bytes],
            zones: vec![Zone::from([(0, 0)])],
        };
        for group in groups.iter().chain([&end]) {
            let mut header = group.header.clone();
            header[self.first_zone_at..][..2].copy_from_slice(&count(&zones).to_le_bytes());
            headers.extend(header);
            for zone in &group.zones {
                zones.extend(words(count(&generators), 0));
                // The format wants the ranges first, and what the zone plays last.
                let mut pairs = Vec::from_iter(zone.clone());
                pairs.sort_by_key(|&(id, _)| {
                    let is_range = matches!(id, KEY_RANGE | VELOCITY_RANGE);
                    (id == self.last_generator, !is_range)
                });
                generators.extend(pairs.into_iter().flat_map(|(id, value)| words(id, value)));
            }
        }
        let tables = [headers, zones, vec![0; MODULATOR_BYTES], generators];
        let tables = self.ids.into_iter().zip(tables);
        tables.map(|(id, bytes)| chunk(id, bytes)).collect()
    }
}

fn table<'a>(chunks: &Chunks<'a>, id: &[u8; 4]) -> Result<&'a [u8]> {
    let missing = || format!("the font has no {} chunk", id.escape_ascii());
    chunks.get(id).copied().with_context(missing)
}

fn part(bytes: &[u8], range: Range<usize>) -> Result<&[u8]> {
    bytes.get(range).context("the font is cut short")
}

fn chunk(id: &[u8; 4], bytes: Vec<u8>) -> ChunkContents {
    ChunkContents::Data(ChunkId { value: *id }, bytes)
}

fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

fn words(first: u16, second: u16) -> impl Iterator<Item = u8> {
    [first, second].into_iter().flat_map(u16::to_le_bytes)
}
