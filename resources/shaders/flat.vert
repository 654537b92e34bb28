#version 330 core

in vec3 vertexPosition; // How much of each corner it takes.
in vec2 flatA;
in vec2 flatB;
in vec2 flatC;
in vec4 flatColor;
in float flatStripes;
in vec4 flatImage;
in vec3 flatAcross;
in vec3 flatDown;
in float flatRepeats;

uniform mat4 worldToClip;

out vec2 position;
out vec2 inCopies;
flat out vec4 color;
flat out float stripes;
flat out vec4 image;
flat out float repeats;

void main()
{
    position = mat3x2(flatA, flatB, flatC) * vertexPosition;
    inCopies = vec2(dot(flatAcross, vec3(position, 1.0)), dot(flatDown, vec3(position, 1.0)));
    color = flatColor;
    stripes = flatStripes;
    image = flatImage;
    repeats = flatRepeats;
    gl_Position = worldToClip * vec4(position, 0.0, 1.0);
}
