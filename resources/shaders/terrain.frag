#version 330 core

in vec3 position;
flat in vec3 normal;
flat in vec3 color;

uniform sampler3D solids;
uniform vec3 solidsCorner;
uniform vec3 solidsScale;
uniform sampler2D shadows; // The height below which each point is out of the sun.
uniform vec4 shadowsPlace; // Corner, then scale.
uniform sampler2D plan; // Premultiplied.
uniform vec4 planPlace; // Corner, then scale; zero for none.
uniform float voxelSize;
uniform vec3 toSun;
uniform vec2 heights; // The lowest, and one over the range.

out vec4 fragment;

void main()
{
    // Half a voxel off the face, filtering blends the solids that stand round this point.
    float enclosed = texture(solids, (position + normal * 0.5 - solidsCorner) * solidsScale).r;
    float shadowTop = texture(shadows, (position.xz + normal.xz * 0.3 - shadowsPlace.xy) * shadowsPlace.zw).r;
    float sun = max(dot(normal, toSun), 0.0) * clamp((position.y - shadowTop) * 3.0 + 1.0, 0.0, 1.0);

    vec3 sky = vec3(0.60, 0.64, 0.74) * (0.90 + 0.12 * normal.y + 0.07 * abs(normal.z));
    vec3 light = (sky + vec3(0.56, 0.50, 0.38) * sun) * (1.0 - 0.62 * enclosed);
    light *= 0.94 + 0.14 * (position.y - heights.x) * heights.y;

    // Each voxel gets a faint edge and a tint of its own, both fading before they would shimmer.
    vec3 pixel = fwidth(position) + 1e-5;
    float detail = clamp(1.25 - 3.0 * max(pixel.x, max(pixel.y, pixel.z)), 0.0, 1.0);
    vec3 toEdge = (0.5 - abs(fract(position) - 0.5)) / pixel + abs(normal) * 1e6;
    float edge = 1.0 - clamp(min(toEdge.x, min(toEdge.y, toEdge.z)), 0.0, 1.0);
    vec3 scrambled = fract(floor(position - normal * 0.5) * vec3(0.1373, 0.2917, 0.4231));
    float tint = fract(dot(scrambled, scrambled.yzx + 7.7) * 41.3) - 0.5;
    light *= 1.0 + detail * (0.06 * tint - 0.10 * edge * detail);

    // From afar, steps that face the sun look like flat ground, so slopes are shaded instead. The shadow map
    // follows the ground closely enough; a jump in it is a wall, and is left alone.
    float far = clamp(4.0 * max(pixel.x, pixel.z) - 0.55, 0.0, 1.0);
    far *= clamp((position.y - shadowTop) * 0.25 + 2.0, 0.0, 1.0); // Only near the skyline.
    if (far > 0.0) {
        vec2 aside = (position.xz + vec2(-5.0, 1.0) - shadowsPlace.xy) * shadowsPlace.zw;
        float rise = (shadowTop - textureLod(shadows, aside, 0.0).r) / 5.0;
        light *= 1.0 + far * 0.42 * clamp(rise, -0.7, 0.5) * clamp(4.0 - 2.0 * abs(rise), 0.0, 1.0);
    }

    // A wall takes the colour of the column that it belongs to.
    vec2 onPlan = ((position.xz - normal.xz * 0.5) * voxelSize - planPlace.xy) * planPlace.zw;
    vec3 surface = color;
    if (min(onPlan.x, onPlan.y) > 0.0 && max(onPlan.x, onPlan.y) < 1.0) {
        vec4 ink = textureLod(plan, onPlan, 0.0);
        surface = color * (1.0 - ink.a) + ink.rgb;
    }

    fragment = vec4(surface * light, 1.0);
}
