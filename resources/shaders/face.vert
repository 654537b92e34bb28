#version 330 core

in vec3 vertexPosition; // How much of each corner it takes.
in vec3 faceA;
in vec3 faceB;
in vec3 faceC;
in vec4 faceColor;

uniform mat4 worldToClip;

out vec4 color;

#pragma horizon

void main()
{
    color = faceColor;
    gl_Position = worldToClip * vec4(clearOfSlopes(mat3(faceA, faceB, faceC) * vertexPosition, 4.0), 1.0);
}
