#version 330 core

in vec3 vertexPosition;
in float globeHeight;
in vec4 globeNormal; // From 0 to 1, standing for -1 to 1.
in vec4 globeTint;

uniform mat4 worldToClip;
uniform vec3 toSun;
uniform vec4 eye;

uniform float globeRelief;

out float height;
out vec4 tint;
out vec4 look; // Light, bare rock, haze, and nearness to a pole.

void main()
{
    vec3 up = normalize(vertexPosition);
    vec3 normal = normalize(globeNormal.xyz * 2.0 - 1.0);
    vec3 toEye = eye.xyz - vertexPosition;

    // Slopes are shaded more strongly than the curve of the globe, so that hills read from space.
    float light = 0.60 + 0.50 * max(dot(up, toSun), 0.0) + clamp(0.95 * dot(normal - up, toSun), -0.32, 0.2);
    float grazing = 1.0 - max(dot(up, normalize(toEye)), 0.0);
    float haze = grazing * grazing * grazing * min(length(toEye) / length(vertexPosition), 1.0);

    height = globeHeight / globeRelief;
    tint = globeTint;
    look = vec4(light, smoothstep(0.12, 0.35, 1.0 - dot(normal, up)), 0.6 * haze, smoothstep(0.8, 1.0, abs(up.y)));
    gl_Position = worldToClip * vec4(vertexPosition, 1.0);
}
