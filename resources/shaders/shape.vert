#version 330 core

in vec3 vertexPosition;
in vec4 vertexNormal; // The fourth number is how much of the instance's colour the vertex keeps.
in vec3 instancePosition;
in vec3 instanceScale;
in vec2 instanceFacing;
in vec4 instanceTilt;
in vec4 instanceColor;

uniform mat4 worldToClip;
uniform vec3 toSun;
uniform vec3 toSky;
uniform float opacity;
uniform float shading;

out vec3 position;
out vec4 color;

#pragma horizon

vec3 turned(vec3 v)
{
    v += 2.0 * cross(instanceTilt.xyz, cross(instanceTilt.xyz, v) + instanceTilt.w * v);
    return vec3(v.x * instanceFacing.x - v.z * instanceFacing.y, v.y, v.x * instanceFacing.y + v.z * instanceFacing.x);
}

void main()
{
    position = instancePosition + turned(vertexPosition * instanceScale);
    vec3 normal = turned(vertexNormal.xyz);
    float light = mix(1.0, 0.74 + 0.08 * dot(normal, toSky) + 0.32 * max(dot(normal, toSun), 0.0), shading);
    color = vec4(instanceColor.rgb * vertexNormal.w * light, instanceColor.a * opacity);
    gl_Position = worldToClip * vec4(position, 1.0);
    if (isBeyondHorizon(instancePosition) && isBeyondHorizon(instancePosition + turned(instanceScale)))
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
