#version 330 core

in vec2 position;
in vec2 inCopies;
flat in vec4 color;
flat in float stripes;
flat in vec4 image; // Its corner and size in the atlas.
flat in float repeats;

uniform sampler2D atlas;

out vec4 fragment;

// Each sample wraps by itself, so no neighbour in the atlas shows where two copies meet.
vec4 texelAt(vec2 copies)
{
    vec2 texel = (repeats > 0.5 ? fract(copies) : copies) * image.zw;
    return texelFetch(atlas, ivec2(image.xy + clamp(texel, vec2(0.5), image.zw - 0.5)), 0);
}

void main()
{
    vec2 right = dFdx(inCopies) / 8.0;
    vec2 up = dFdy(inCopies) / 8.0;
    float slant = (position.x + position.y) * 1.5;
    float blur = fwidth(slant);
    if (image.z > 0.0) {
        fragment = (texelAt(inCopies + 3.0 * right + up) + texelAt(inCopies - 3.0 * right - up) +
                    texelAt(inCopies + 3.0 * up - right) + texelAt(inCopies - 3.0 * up + right)) / 4.0;
        fragment *= vec4(color.rgb, 1.0) * color.a;
    } else {
        float stripe = clamp((abs(fract(slant) - 0.5) - 0.25) / blur + 0.5, 0.0, 1.0);
        fragment = vec4(color.rgb * (1.0 - stripes * stripe), 1.0) * color.a;
    }
}
