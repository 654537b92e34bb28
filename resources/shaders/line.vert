#version 330 core

in vec3 vertexPosition; // x runs from 0 to 1 along the line, and z from 0 to 1 across it.
in vec3 lineFrom;
in vec3 lineTo;
in vec4 lineColor;
in float lineWidth;

uniform mat4 worldToClip;
uniform vec2 viewportSize;
uniform float opacity;

out vec4 color;

#pragma horizon

// Core OpenGL has no wide lines, so each is a quad turned to the screen.
void main()
{
    vec4 from = worldToClip * vec4(clearOfSlopes(lineFrom, 4.0 + 2.0 * lineWidth), 1.0);
    vec4 to = worldToClip * vec4(clearOfSlopes(lineTo, 4.0 + 2.0 * lineWidth), 1.0);
    const float nearest = 0.05;
    if (from.w < nearest && to.w > nearest)
        from = mix(from, to, (nearest - from.w) / (to.w - from.w));
    if (to.w < nearest && from.w > nearest)
        to = mix(to, from, (nearest - to.w) / (from.w - to.w));

    vec2 along = normalize((to.xy / to.w - from.xy / from.w) * viewportSize + vec2(1e-6, 0.0));
    vec2 corner = vertexPosition.xz * 2.0 - 1.0;
    gl_Position = mix(from, to, vertexPosition.x);
    gl_Position.xy += (along * corner.x + vec2(-along.y, along.x) * corner.y) * lineWidth / viewportSize * gl_Position.w;
    color = vec4(lineColor.rgb, lineColor.a * opacity);
    if (isBeyondHorizon(lineFrom) && isBeyondHorizon(lineTo))
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
