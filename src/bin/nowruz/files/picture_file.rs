//! The file of a picture, whose name tells its format.

use std::io::Write;

use anyhow::{Result, bail};
use nowruz::picture::Picture;

use super::{Kind, Target};

pub(crate) struct PictureFile {
    pub(crate) target: Target,
    pub(crate) format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Png,
    Svg,
    Table,
}

impl PictureFile {
    pub(crate) fn open(target: Target) -> Result<Self> {
        let name = target.name();
        let format = match name.extension().map(|it| it.to_string_lossy().to_lowercase()).as_deref() {
            Some("png") => Format::Png,
            Some("svg") => Format::Svg,
            Some("csv") => Format::Table,
            _ => {
                bail!("cannot tell the format of {}: its name must end in .png, .svg or .csv", name.display())
            }
        };
        if format != Format::Table {
            target.fate(|kind| kind == Kind::Picture)?;
        }
        Ok(Self { target, format })
    }

    /// As a PNG, or else as an SVG with this title.
    pub(crate) fn save(&self, picture: &Picture, title: &str, legend: bool) -> Result<()> {
        let bytes =
            if self.format == Format::Png { picture.png()? } else { picture.svg(title, legend).into() };
        self.target.write(self.target.fate(|kind| kind == Kind::Picture)?, |file| file.write_all(&bytes))
    }

    /// `supersedes` is asked about what the file holds.
    pub(crate) fn save_table(&self, table: &str, supersedes: impl FnOnce(&[u8]) -> bool) -> Result<()> {
        let old = self.target.bytes()?;
        self.target.write(self.target.fate(|_| supersedes(&old))?, |file| file.write_all(table.as_bytes()))
    }
}
