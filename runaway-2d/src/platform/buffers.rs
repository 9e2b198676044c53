//! Uploads a frame's quads as they lie, and the order in which to draw them as indices.
//!
//! So nothing is gathered into drawing order, and cameras share one copy of each quad.

use std::ops::Range;

use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage, RenderingBackend};

use crate::render::{Colors, Corners, Fill, Frame, QUADS_PER_BUFFER, Quads, VertexFill};

/// The corners of a quad's two triangles.
type Triangles = [u32; 6];

#[inline(always)]
fn triangles_of(quad: u32) -> Triangles {
    [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner)
}

/// Some quads to draw, and the buffers that they are in.
pub(super) struct Mesh {
    /// The corners, the colours and the fills.
    pub vertices: [BufferId; 3],
    pub indices: BufferId,
    /// A part of `indices`, counted in quads.
    pub quads: Range<usize>,
}

struct IndexBuffer {
    id: BufferId,
    /// The quads that it names. They are often the same in the next frame.
    quads: Vec<u32>,
}

/// The GPU's copy of a list of quads.
struct VertexBuffers {
    ids: [BufferId; 3],
    capacity: usize,
    /// The fills that the GPU has, in short and as it reads them.
    fills: Vec<Fill>,
    vertex_fills: Vec<[VertexFill; 4]>,
}

impl VertexBuffers {
    fn new(gpu: &mut dyn RenderingBackend, capacity: usize) -> VertexBuffers {
        let sources = [
            BufferSource::empty::<Corners>(capacity),
            BufferSource::empty::<Colors>(capacity),
            BufferSource::empty::<[VertexFill; 4]>(capacity),
        ];
        let ids =
            sources.map(|it| gpu.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, it));
        VertexBuffers { ids, capacity, fills: Vec::new(), vertex_fills: Vec::new() }
    }

    fn upload(&mut self, quads: &Quads, gpu: &mut dyn RenderingBackend) {
        if quads.len() > self.capacity {
            for id in self.ids {
                gpu.delete_buffer(id);
            }
            *self = VertexBuffers::new(gpu, quads.len() + quads.len() / 2);
        }
        let [corners, colors, fills] = self.ids;
        gpu.buffer_update(corners, BufferSource::slice(&quads.corners));
        gpu.buffer_update(colors, BufferSource::slice(&quads.colors));
        let changed = self.update_fills(&quads.fills);
        if changed > 0 {
            // Miniquad can only write a buffer from its start.
            gpu.buffer_update(fills, BufferSource::slice(&self.vertex_fills[..changed]));
        }
    }

    /// Returns where the last change ends.
    fn update_fills(&mut self, fills: &[Fill]) -> usize {
        let (mut start, mut changed) = (0, 0);
        for (known, new) in self.fills.chunks_mut(64).zip(fills.chunks(64)) {
            let pairs = known.iter().zip(new);
            let len = pairs.len();
            if !pairs.fold(true, |all, (known, new)| all & known.has_vertices_of(new)) {
                known[..len].copy_from_slice(&new[..len]);
                for (vertices, fill) in self.vertex_fills[start..start + len].iter_mut().zip(new) {
                    *vertices = fill.vertices();
                }
                changed = start + len;
            }
            start += len;
        }
        if start < fills.len() {
            self.fills.extend_from_slice(&fills[start..]);
            self.vertex_fills.extend(fills[start..].iter().map(Fill::vertices));
            changed = fills.len();
        }
        changed
    }
}

pub(super) struct Buffers {
    vertices: VertexBuffers,
    /// Each is filled at most once a frame, so that none is rewritten while the GPU reads it.
    indices: Vec<IndexBuffer>,
    staging: Vec<Triangles>,
    /// The one quad that puts a canvas on the window.
    single_vertices: VertexBuffers,
    single_indices: BufferId,
}

fn index_buffer(gpu: &mut dyn RenderingBackend, quads: usize) -> BufferId {
    let source = BufferSource::empty::<u32>(quads * 6);
    gpu.new_buffer(BufferType::IndexBuffer, BufferUsage::Stream, source)
}

impl Buffers {
    pub fn new(gpu: &mut dyn RenderingBackend) -> Buffers {
        #[cfg(target_family = "wasm")]
        crate::host::web::allow_32_bit_indices();
        let single_indices = index_buffer(gpu, 1);
        gpu.buffer_update(single_indices, BufferSource::slice(&triangles_of(0)[..]));
        Buffers {
            vertices: VertexBuffers::new(gpu, QUADS_PER_BUFFER),
            indices: Vec::new(),
            staging: Vec::new(),
            single_vertices: VertexBuffers::new(gpu, 1),
            single_indices,
        }
    }

    pub fn upload(&mut self, frame: &Frame, gpu: &mut dyn RenderingBackend) {
        self.vertices.upload(&frame.quads, gpu);
        for (number, quads) in frame.drawn.chunks(QUADS_PER_BUFFER).enumerate() {
            if number == self.indices.len() {
                let id = index_buffer(gpu, QUADS_PER_BUFFER);
                self.indices.push(IndexBuffer { id, quads: Vec::new() });
            }
            let buffer = &mut self.indices[number];
            // WebGL may refuse a buffer that names a vertex past the end, but `vertices` never shrinks.
            if !buffer.quads.starts_with(quads) {
                quads.clone_into(&mut buffer.quads);
                self.staging.clear();
                self.staging.extend(quads.iter().map(|&quad| triangles_of(quad)));
                gpu.buffer_update(buffer.id, BufferSource::slice(self.staging.as_flattened()));
            }
        }
    }

    /// `drawn` is the range of one of the uploaded frame's batches.
    pub fn batch(&self, drawn: &Range<usize>) -> Mesh {
        let indices = self.indices[drawn.start / QUADS_PER_BUFFER].id;
        let first = drawn.start % QUADS_PER_BUFFER;
        Mesh { vertices: self.vertices.ids, indices, quads: first..first + drawn.len() }
    }

    pub fn single(&mut self, quad: &Quads, gpu: &mut dyn RenderingBackend) -> Mesh {
        self.single_vertices.upload(quad, gpu);
        Mesh { vertices: self.single_vertices.ids, indices: self.single_indices, quads: 0..1 }
    }
}
