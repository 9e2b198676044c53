//! Uploads a frame's quads as they lie, and the order in which to draw them as indices.
//!
//! So nothing is gathered into drawing order, and cameras share one copy of each quad.

use std::ops::Range;

use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage, RenderingBackend};

use crate::render::{Frame, QUADS_PER_BUFFER, Quad};

/// The corners of a quad's two triangles.
type Triangles = [u32; 6];

#[inline(always)]
fn triangles_of(quad: u32) -> Triangles {
    [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner)
}

/// Some quads to draw, and the buffers that they are in.
pub(super) struct Mesh {
    pub vertices: BufferId,
    pub indices: BufferId,
    /// A part of `indices`, counted in quads.
    pub quads: Range<usize>,
}

struct IndexBuffer {
    id: BufferId,
    /// The quads that it names. They are often the same in the next frame.
    quads: Vec<u32>,
}

pub(super) struct Buffers {
    vertices: BufferId,
    capacity: usize,
    /// Each is filled at most once a frame, so that none is rewritten while the GPU reads it.
    indices: Vec<IndexBuffer>,
    staging: Vec<Triangles>,
    /// The one quad that puts a canvas on the window.
    single_vertices: BufferId,
    single_indices: BufferId,
}

fn vertex_buffer(gpu: &mut dyn RenderingBackend, quads: usize) -> BufferId {
    let source = BufferSource::empty::<Quad>(quads);
    gpu.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, source)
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
            vertices: vertex_buffer(gpu, QUADS_PER_BUFFER),
            capacity: QUADS_PER_BUFFER,
            indices: Vec::new(),
            staging: Vec::new(),
            single_vertices: vertex_buffer(gpu, 1),
            single_indices,
        }
    }

    pub fn upload(&mut self, frame: &Frame, gpu: &mut dyn RenderingBackend) {
        if frame.quads.len() > self.capacity {
            self.capacity = frame.quads.len() + frame.quads.len() / 2;
            gpu.delete_buffer(self.vertices);
            self.vertices = vertex_buffer(gpu, self.capacity);
        }
        gpu.buffer_update(self.vertices, BufferSource::slice(&frame.quads));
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
        Mesh { vertices: self.vertices, indices, quads: first..first + drawn.len() }
    }

    pub fn single(&self, quad: Quad, gpu: &mut dyn RenderingBackend) -> Mesh {
        gpu.buffer_update(self.single_vertices, BufferSource::slice(&[quad]));
        Mesh { vertices: self.single_vertices, indices: self.single_indices, quads: 0..1 }
    }
}
