#version 330 core

in vec3 position;
in vec2 uv;
in vec3 color;

uniform sampler2D surface;
uniform float leastAlpha;
uniform float sliceTop;    // In voxels, as are the shadows.
uniform sampler2D shadows; // The height below which each point is out of the sun.
uniform vec4 shadowsPlace; // Corner, then scale.
uniform float voxelSize;
uniform vec3 toSun;

out vec4 fragment;

void main()
{
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    vec4 texel = texture(surface, uv);
    if (texel.a < leastAlpha || position.y / voxelSize > sliceTop + 0.01)
        discard;

    // The voxels that cast the shadows stand a little proud of the mesh.
    vec3 outside = position / voxelSize + normal * 2.0;
    float shadowTop = texture(shadows, (outside.xz - shadowsPlace.xy) * shadowsPlace.zw).r;
    float sun = max(dot(normal, toSun), 0.0) * clamp(outside.y - shadowTop + 1.0, 0.0, 1.0);
    vec3 sky = vec3(0.62, 0.65, 0.72) * (0.90 + 0.12 * normal.y + 0.09 * abs(normal.z));
    fragment = vec4(color * texel.rgb * (sky + vec3(0.50, 0.46, 0.38) * sun), 1.0);
}
