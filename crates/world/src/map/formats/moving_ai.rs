//! Moving AI's `.map`: a header, and a character for each cell.

use super::{Drawing, Format, MapError, Plan, check_cells, filled_lines};
use crate::map::bitmap::Bitmap;

pub(super) fn read(text: &str) -> Result<Drawing, MapError> {
    let (mut lines, mut columns, mut rows) = (filled_lines(text), None, None);
    for (number, line) in lines.by_ref() {
        let line = line.to_ascii_lowercase();
        let count = |field: &str| {
            field.parse::<usize>().map_err(|_| MapError::at(number, "expected a whole number"))
        };
        match line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["map"] => break,
            ["type", "hex"] => return Err(MapError::at(number, "only square cells can be read")),
            ["type", _] => {}
            ["width", field] => columns = Some(count(field)?),
            ["height", field] => rows = Some(count(field)?),
            _ => return Err(MapError::at(number, "expected `type`, `height`, `width` or `map`")),
        }
    }
    let (columns, rows) =
        columns.zip(rows).ok_or(MapError::new("the header needs a `height` and a `width`"))?;
    check_cells(columns, rows)?;

    let mut free = Vec::new();
    for (number, line) in lines {
        if free.len() == columns * rows {
            return Err(MapError::at(number, format!("the header gives only {rows} rows")));
        }
        let line = line.trim_start();
        if let Some(other) = line.chars().find(|c| !".GS@OTW".contains(c.to_ascii_uppercase())) {
            let cause = format!("{other:?} is no terrain: `.GS` are open and `@OTW` are solid");
            return Err(MapError::at(number, cause));
        } else if line.len() != columns {
            let cause = format!("this row has {} cells, and the header says {columns}", line.len());
            return Err(MapError::at(number, cause));
        }
        free.extend(line.bytes().map(|mark| b".GS".contains(&mark.to_ascii_uppercase())));
    }
    if free.len() < columns * rows {
        let cause = format!("there are {} rows, and the header says {rows}", free.len() / columns);
        return Err(MapError::new(cause));
    }
    Ok(Drawing::new(Format::MovingAi, Plan::Bitmap(Bitmap::new(columns, free))))
}
