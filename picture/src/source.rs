//! From a picture or a table back to what it was drawn of.

use std::io::Cursor;

use itertools::Itertools;
use nowruz_common::{Garden, Grid, Ground, Plan, Size};

use crate::{Options, Picture, png, svg};

/// The keyword of the PNG's text, and the tags around the SVG's.
pub(crate) const KEYWORD: &str = "nowruz";
pub(crate) const TAGS: [&str; 2] = ["<metadata>", "</metadata>"];

/// The garden's file, an empty line, and the maze's file if there is one.
pub(crate) fn text(garden: &Garden, plan: Option<&Plan>) -> String {
    format!("{garden}\n{}", plan.iter().format(""))
}

pub(crate) fn read(file: &[u8]) -> Option<(Garden, Option<Plan>)> {
    if png::is_ours(file) {
        let reader = ::png::Decoder::new(Cursor::new(file)).read_info().ok()?;
        let mut chunk = reader.info().compressed_latin1_text.iter().find(|it| it.keyword == KEYWORD)?.clone();
        chunk.decompress_text_with_limit(nowruz_common::text::MAX_FILE_BYTES as usize).ok()?;
        return parse(&chunk.get_text().ok()?);
    }
    let text = str::from_utf8(file).ok()?;
    match svg::is_ours(file) {
        true => parse(text.split_once(TAGS[0])?.1.split_once(TAGS[1])?.0),
        false => of_table(text),
    }
}

fn parse(text: &str) -> Option<(Garden, Option<Plan>)> {
    let (garden, plan) = text.split_once("\n\n")?;
    let garden: Garden = garden.parse().ok()?;
    let plan = (!plan.is_empty()).then(|| Plan::read(plan.as_bytes())).transpose().ok()?;
    plan.as_ref().is_none_or(|plan| plan.ground() == garden.unkept_ground()).then_some((garden, plan))
}

/// A table is ours only if drawing it again gives the same text, with each leaf in its place.
fn of_table(text: &str) -> Option<(Garden, Option<Plan>)> {
    let size = Size::new(text.lines().count(), text.lines().next()?.len().div_ceil(2))?;
    let digits = text.bytes().step_by(2).collect_vec();
    let digits = (digits.len() == size.area()).then(|| Grid::from_cells(size, digits))?;
    let ground = digits.map(|digit| match digit {
        b'1' => Ground::Rock,
        b'4' => Ground::Kept,
        _ => Ground::Free,
    });
    let garden = Garden::new(ground, None);
    let plan = text.contains(['2', '3']).then(|| Plan::planted(&garden, |at| digits[at] != b'2'));
    let table = Picture::new(&garden, plan.as_ref(), &Options::default()).ok()?.table().ok()?;
    (table == text).then_some((garden, plan))
}

#[test]
fn each_format_gives_back_its_garden_and_its_maze_and_a_strangers_table_gives_nothing() {
    let (garden, plan): (Garden, _) = ("2 3\no..\n#..".parse().unwrap(), Plan::read(b"...\n#.X").unwrap());
    let options = Options { source: true, tree: true, grid: true, ..Options::default() };
    for plan in [None, Some(plan)] {
        let picture = Picture::new(&garden, plan.as_ref(), &options).unwrap();
        for file in [picture.png().unwrap(), picture.svg("", true).into(), picture.table().unwrap().into()] {
            assert_eq!(read(&file), Some((garden.clone(), plan.clone())));
        }
    }
    let bare = Picture::new(&garden, None, &Options::default()).unwrap().png().unwrap();
    assert_eq!([&bare[..], b"0,2,3\n1,0,0\n", b"0,1\n1\n", b""].map(read), [None, None, None, None]);
}
