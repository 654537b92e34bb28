#version 330 core

in float height; // 0 at the shore, and about 1 on the peaks.
in vec4 tint;    // Premultiplied: the colour of its land mass, if that is shown.
in vec4 look;

out vec4 fragment;

float ramp(float from, float to)
{
    return clamp((height - from) / (to - from), 0.0, 1.0);
}

void main()
{
    float pixel = fwidth(height) + 1e-7;

    vec3 land = mix(vec3(0.80, 0.75, 0.55), vec3(0.45, 0.63, 0.33), ramp(0.012, 0.05));
    land = mix(land, vec3(0.31, 0.51, 0.28), ramp(0.08, 0.32));
    land = mix(land, vec3(0.53, 0.52, 0.33), ramp(0.32, 0.58));
    land = mix(land, vec3(0.52, 0.46, 0.41), max(ramp(0.58, 0.78), 0.7 * look.y));
    land = mix(land, vec3(0.93, 0.94, 0.96), ramp(0.84 - 0.6 * look.w, 0.94 - 0.6 * look.w));
    land = mix(land, tint.rgb / max(tint.a, 1e-4), 0.8 * min(tint.a * 50.0, 1.0));

    // Contours show the lie of the land from close by, and fade before they would shimmer.
    float toContour = abs(fract(height * 12.0 + 0.5) - 0.5) / (12.0 * pixel);
    land *= 1.0 - 0.10 * clamp(1.0 - toContour, 0.0, 1.0) * clamp(1.2 - 90.0 * pixel, 0.0, 1.0);

    vec3 sea = mix(vec3(0.30, 0.60, 0.74), vec3(0.16, 0.42, 0.65), ramp(0.0, -0.14));
    sea = mix(sea, vec3(0.09, 0.25, 0.49), ramp(-0.14, -0.7));

    vec3 color = mix(sea, land, clamp(height / pixel + 0.5, 0.0, 1.0)) * look.x;
    fragment = vec4(mix(color, vec3(0.56, 0.72, 0.92), look.z), 1.0);
}
