//! A table as a picture. The palette is viridis, which reads the same with any colour vision.

mod raster;

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use grundy::{Entry, Error, ErrorKind, Locale, Message, Result, Ruleset, Table, phrase, say};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::colors::colormaps::ViridisRGB;

use raster::{Grid, Marks, Scene};

const FONT: &str = "sans-serif";
const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
/// The room around the plotting area, in pixels. The right has the colour scale.
const LEFT: u32 = 120;
const RIGHT: u32 = 140;
const TOP: u32 = 60;
const BOTTOM: u32 = 70;

fn title(table: &Table, losing: bool, game: &str) -> Message {
    match losing {
        true => say!(plot_of_losses, game),
        false
            if table
                .entries(0..table.size())
                .any(|entry| matches!(entry, Entry::Win | Entry::Draw)) =>
        {
            say!(plot_of_finite_values, game)
        }
        false => say!(plot_of_values, game),
    }
}

/// The picture of a table of one or two numbers.
#[doc(hidden)]
pub struct Plot {
    title: Message,
    scene: Scene,
    area: [u32; 2],
    largest: u64,
}

type Painted<B> = DrawResult<(), B>;
type Blit<'a, B> = &'a mut dyn FnMut(Image) -> Painted<B>;

impl Plot {
    /// Refuses a game that has no picture, before its table is computed.
    pub fn check(game: &Ruleset) -> Result<()> {
        let cause = match game.arity() {
            _ if game.has_lists() => say!(plot_has_no_lists),
            arity @ 3.. => say!(plot_arity, arity),
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::Input, cause))
    }

    pub fn new(game: &Ruleset, table: &Table, losing: bool) -> Self {
        let mut name: String = game.to_string().chars().filter(|c| !c.is_control()).collect();
        if let Some((cut, _)) = name.char_indices().nth(55) {
            name.replace_range(cut.., "...");
        }
        let area = if table.arity() == 1 { [1100, 560] } else { [800, 800] };
        let values =
            table.entries(0..table.size()).map(|e| if let Entry::Value(v) = e { v } else { 0 });
        Self {
            title: title(table, losing, &name),
            scene: Scene::of(table, losing, area),
            area,
            largest: values.max().unwrap_or(0),
        }
    }

    fn size(&self) -> (u32, u32) {
        (LEFT + self.area[0] + RIGHT, TOP + self.area[1] + BOTTOM)
    }

    /// In English, since the built-in font has no Chinese.
    pub fn png(&self) -> io::Result<Vec<u8>> {
        let size = self.size();
        let mut pixels = vec![0; 3 * (size.0 * size.1) as usize];
        let page = BitMapBackend::with_buffer(&mut pixels, size).into_drawing_area();
        self.paint(&page, Locale::ENGLISH, &mut |image| {
            let element =
                BitMapElement::<_>::with_owned_buffer(image.corner, image.size, image.pixels);
            element.map_or(Ok(()), |element| page.draw(&element))
        })?;
        drop(page);
        png(size, &pixels)
    }

    pub fn svg(&self, locale: Locale) -> io::Result<String> {
        let (mut svg, mut images) = (String::new(), Vec::new());
        let page = SVGBackend::with_string(&mut svg, self.size()).into_drawing_area();
        self.paint(&page, locale, &mut |image| {
            images.push(image);
            Ok(())
        })?;
        drop(page);
        // The images lie just over the background, which is the first element.
        let background = svg.find("/>").map_or(0, |end| end + 2);
        for Image { corner: (x, y), size: size @ (width, height), pixels } in images {
            let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
            let data = BASE64_STANDARD.encode(png(size, &pixels)?);
            svg.insert_str(
                background,
                &format!(r#"<image {place} href="data:image/png;base64,{data}"/>"#),
            );
        }
        Ok(svg)
    }

    fn paint<B: DrawingBackend>(
        &self,
        page: &DrawingArea<B, Shift>,
        locale: Locale,
        blit: Blit<B>,
    ) -> io::Result<()> {
        plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular())
            .map_err(|_| io::Error::other(say!(font_unusable)))?;
        let painted = page
            .fill(&WHITE)
            .and_then(|()| self.chart(page, locale, blit))
            .and_then(|()| page.present());
        painted.map_err(|error| io::Error::other(error.to_string()))
    }

    fn chart<B: DrawingBackend>(
        &self,
        page: &DrawingArea<B, Shift>,
        locale: Locale,
        blit: Blit<B>,
    ) -> Painted<B> {
        let Scene { labels, ends, marks } = &self.scene;
        page.draw_text(
            self.title.text(locale),
            &(FONT, 26).into_font().color(&INK),
            (LEFT as i32, 18),
        )?;
        match marks {
            Marks::Points(_) => {}
            Marks::Heat(grid) => {
                let shade = |sum, count| sum as f64 / count as f64 / self.largest.max(1) as f64;
                blit(self.raster(grid, shade))?;
                self.scale(page, blit, phrase!(axis_value).text(locale), |shade| {
                    shade * self.largest as f64
                })?;
            }
            Marks::Density(grid) => {
                let span = (grid.largest_count().max(2) as f64).ln();
                blit(self.raster(grid, |_, count| (count as f64).ln() / span))?;
                self.scale(page, blit, phrase!(axis_positions).text(locale), |shade| {
                    (shade * span).exp()
                })?;
            }
        }
        // Each number has the unit around it, as its cell in a raster does.
        let [across, up] = ends.map(|end| {
            let margin = if let Marks::Points(_) = marks { 0.5 + end as f64 / 100.0 } else { 0.5 };
            -margin..end as f64 + margin
        });
        let mut chart = ChartBuilder::on(page)
            .margin_top(TOP)
            .margin_right(RIGHT)
            .x_label_area_size(BOTTOM)
            .margin_left(16)
            .y_label_area_size(LEFT - 16)
            .build_cartesian_2d(across, up)?;
        let whole = |at: &f64| {
            if (at - at.round()).abs() < 1e-6 && at.round() >= 0.0 {
                format!("{:.0}", at.abs())
            } else {
                String::new()
            }
        };
        chart
            .configure_mesh()
            .disable_mesh()
            .x_labels(8)
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .x_desc(labels[0].text(locale))
            .y_desc(labels[1].text(locale))
            .label_style((FONT, 20).into_font().color(&INK))
            .draw()?;
        if let Marks::Points(points) = marks {
            let radius = match points.len() {
                ..=300 => 4,
                301..=3000 => 2,
                _ => 1,
            };
            let dot = |&[x, y]: &[u64; 2]| {
                Circle::new((x as f64, y as f64), radius, colour(0.25).filled())
            };
            chart.draw_series(points.iter().map(dot))?;
        }
        Ok(())
    }

    /// Fills the plotting area. `shade` turns a cell's sum and count into a number from 0 to 1.
    fn raster(&self, grid: &Grid, shade: impl Fn(u64, u64) -> f64) -> Image {
        let [width, height] = self.area.map(|pixels| pixels as usize);
        Image::new((LEFT, TOP), self.area, |x, y| {
            match grid.get(x * grid.size[0] / width, (height - 1 - y) * grid.size[1] / height) {
                (_, 0) => WHITE,
                (sum, count) => colour(shade(sum, count)),
            }
        })
    }

    /// Draws the colour scale. `number` is what a shade stands for.
    fn scale<B: DrawingBackend>(
        &self,
        page: &DrawingArea<B, Shift>,
        blit: Blit<B>,
        label: &str,
        number: impl Fn(f64) -> f64,
    ) -> Painted<B> {
        let (left, top, height) = (LEFT + self.area[0] + 24, TOP + 36, self.area[1] - 36);
        blit(Image::new((left, top), [18, height], |_, y| {
            colour(1.0 - y as f64 / f64::from(height))
        }))?;
        let style = (FONT, 20).into_font().color(&INK);
        page.draw_text(label, &style, (left as i32, TOP as i32))?;
        let mut last = String::new();
        for shade in [0.0, 0.25, 0.5, 0.75, 1.0] {
            let text = format!("{:.0}", number(shade));
            if text != last {
                let y = f64::from(top) + (1.0 - shade) * f64::from(height) - 8.0;
                page.draw_text(&text, &style, (left as i32 + 26, y as i32))?;
            }
            last = text;
        }
        Ok(())
    }
}

fn colour(shade: f64) -> RGBColor {
    ViridisRGB::get_color(shade.clamp(0.0, 1.0))
}

struct Image {
    corner: (i32, i32),
    size: (u32, u32),
    /// Red, green and blue, row by row.
    pixels: Vec<u8>,
}

impl Image {
    fn new(
        corner: (u32, u32),
        [width, height]: [u32; 2],
        pixel: impl Fn(usize, usize) -> RGBColor,
    ) -> Self {
        let places = (0..height as usize).flat_map(|y| (0..width as usize).map(move |x| (x, y)));
        let pixels =
            places.map(|(x, y)| pixel(x, y)).flat_map(|RGBColor(r, g, b)| [r, g, b]).collect();
        Self { corner: (corner.0 as i32, corner.1 as i32), size: (width, height), pixels }
    }
}

fn png((width, height): (u32, u32), pixels: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}
