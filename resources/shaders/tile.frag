#version 330 core

in vec3 position;
in vec4 color;
uniform float voxelSize;
out vec4 fragment;

// One tile covers a whole row of cells, so the gaps between cells are drawn here.
void main()
{
    vec2 inCells = position.xz / voxelSize;
    vec2 pixel = fwidth(inCells) + 1e-5;
    vec2 toEdge = (0.5 - abs(fract(inCells) - 0.5) - 0.03) / pixel;
    float gap = 1.0 - clamp(min(toEdge.x, toEdge.y) + 0.5, 0.0, 1.0);
    float detail = clamp(1.3 - 4.0 * max(pixel.x, pixel.y), 0.0, 1.0);
    fragment = vec4(color.rgb * (1.0 - 0.3 * gap * detail), color.a);
}
