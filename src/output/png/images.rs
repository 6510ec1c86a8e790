//! The `data:` images of one picture, decoded within one budget.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

use data_url::DataUrl;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};
use takumi::prelude::{Fonts, ImageSource, SizingContext, Viewport};
use takumi_core::context::RenderContext;
use takumi_core::geometry::{PathCommand, Size};
use takumi_core::resources::image::{SvgOp, SvgOpPaint, SvgSource, is_svg_bytes};
use takumi_core::resources::image_buffer::ImageBuffer;

const MAX_PIXELS: u64 = 16_000_000;
/// Shapes and layers, counted after every reuse is expanded.
const MAX_SVG_SHAPES: usize = 2_000;
/// A long or finely dashed path counts as a shape for each so many segments and dashes.
const SEGMENTS_IN_A_SHAPE: usize = 10;
/// Each open layer takes as much memory as the image.
const MAX_SVG_LAYERS: usize = 8;

/// Why an image is not in the picture.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unusable {
    #[error("its data is not a readable PNG, JPEG, WebP, GIF or SVG")]
    Unreadable,
    #[error("the card's images are over the limit of {} million pixels", MAX_PIXELS / 1_000_000)]
    TooManyPixels,
    #[error("the card's SVG images are over the limit of {MAX_SVG_SHAPES} shapes or {MAX_SVG_LAYERS} nested layers")]
    TooManyShapes,
    #[error("it is an SVG that uses filters, patterns or other images")]
    NotPlain,
}

#[derive(Default)]
pub(crate) struct Images {
    sources: HashMap<Arc<str>, ImageSource>,
    pixels: u64,
    shapes: usize,
}

impl Images {
    /// Decodes a `data:` URI, and gives the `src` by which an `<img>` shows it.
    pub fn add(&mut self, uri: &str) -> Result<String, Unusable> {
        let (bytes, _) =
            DataUrl::process(uri).ok().and_then(|url| url.decode_to_vec().ok()).ok_or(Unusable::Unreadable)?;
        let source = if is_svg_bytes(&bytes) { self.drawing(&bytes)? } else { self.bitmap(&bytes)? };
        let src = format!("image-{}", self.sources.len());
        self.sources.insert(src.as_str().into(), source);
        Ok(src)
    }

    /// The text that they may show, for which fonts are needed.
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.sources.values().filter_map(|it| if let ImageSource::Svg(svg) = it { Some(svg.source()) } else { None })
    }

    pub(super) fn into_sources(self) -> HashMap<Arc<str>, ImageSource> {
        self.sources
    }

    fn bitmap(&mut self, bytes: &[u8]) -> Result<ImageSource, Unusable> {
        let size = imagesize::blob_size(bytes).map_err(|_| Unusable::Unreadable)?;
        let pixels = (size.width as u64).saturating_mul(size.height as u64);
        self.pixels =
            Some(self.pixels.saturating_add(pixels)).filter(|sum| *sum <= MAX_PIXELS).ok_or(Unusable::TooManyPixels)?;
        // The decoder is held to the size that was counted, whatever else the file may say further on.
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(size.width as u32), Some(size.height as u32));
        limits.max_alloc = Some(MAX_PIXELS * 8);
        let decode = |format: ImageFormat| {
            let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
            reader.limits(limits);
            let mut decoder = reader.into_decoder()?;
            let orientation = decoder.orientation()?;
            let mut image = DynamicImage::from_decoder(decoder)?;
            image.apply_orientation(orientation);
            Ok(image.into_rgba8())
        };
        let image = image::guess_format(bytes).and_then(decode).map_err(|_| Unusable::Unreadable)?;
        let (width, height) = image.dimensions();
        ImageBuffer::from_rgba_bytes(image.into_raw(), width, height).map(Into::into).ok_or(Unusable::Unreadable)
    }

    fn drawing(&mut self, bytes: &[u8]) -> Result<ImageSource, Unusable> {
        match ImageSource::from_bytes(bytes) {
            // takumi reads no file or address: it would leave such an image out without a word.
            Ok(ImageSource::Svg(svg)) if ["<image", ":image"].iter().any(|tag| svg.source().contains(tag)) => {
                Err(Unusable::NotPlain)
            }
            Ok(ImageSource::Svg(svg)) => {
                // One that is refused leaves the budget to the others.
                let before = self.shapes;
                self.count(&steps(&svg), 0).inspect_err(|_| self.shapes = before).map(|()| ImageSource::Svg(svg))
            }
            _ => Err(Unusable::Unreadable),
        }
    }

    fn count(&mut self, steps: &[SvgOp], outer_layers: usize) -> Result<(), Unusable> {
        let mut open = Vec::new();
        for step in steps {
            let layers = open.last().copied().unwrap_or(outer_layers);
            self.shapes = self.shapes.saturating_add(weight(step));
            if self.shapes > MAX_SVG_SHAPES || layers > MAX_SVG_LAYERS {
                return Err(Unusable::TooManyShapes);
            }
            match step {
                SvgOp::PushFilter(_) | SvgOp::Image { .. } => return Err(Unusable::NotPlain),
                SvgOp::Draw { fill, stroke, .. } => {
                    let mut paints = fill.iter().map(|it| &it.paint).chain(stroke.iter().map(|it| &it.paint));
                    if paints.any(|paint| matches!(paint, SvgOpPaint::Pattern { .. })) {
                        return Err(Unusable::NotPlain);
                    }
                }
                SvgOp::Pop => open.truncate(open.len().saturating_sub(1)),
                SvgOp::PushTransform(_) => open.push(layers),
                SvgOp::PushMask { ops, .. } => {
                    self.count(ops, layers + 1)?;
                    open.push(layers + 1);
                }
                _ => open.push(layers + 1),
            }
        }
        Ok(())
    }
}

/// What drawing `svg` would take.
fn steps(svg: &SvgSource) -> Vec<SvgOp> {
    let sizing = SizingContext::builder().viewport(Viewport::default()).build();
    let host = RenderContext::builder().fonts(Fonts::default().snapshot()).sizing(sizing).build();
    let (width, height) = svg.dimensions();
    svg.vector_ops(&host, Size { width, height })
}

/// How many shapes a step counts as.
fn weight(step: &SvgOp) -> usize {
    match step {
        SvgOp::Pop | SvgOp::PushTransform(_) => 0,
        SvgOp::Draw { path, stroke, .. } => {
            let pattern = stroke.as_ref().and_then(|stroke| stroke.dash.as_ref());
            let dashes =
                pattern.map_or(0.0, |(steps, _)| length(path) * steps.len() as f32 / steps.iter().sum::<f32>());
            1 + path.len().saturating_add(dashes as usize) / SEGMENTS_IN_A_SHAPE
        }
        SvgOp::PushClip { path, .. } => 1 + path.len() / SEGMENTS_IN_A_SHAPE,
        _ => 1,
    }
}

/// The length by way of the control points. With the lines that close it, a path is at most twice as long.
fn length(path: &[PathCommand]) -> f32 {
    let points = PathCommand::build_path(path).map(|path| path.points().to_vec()).unwrap_or_default();
    points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}
