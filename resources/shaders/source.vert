#version 330 core

in vec3 vertexPosition;
in vec2 vertexUv;
in vec4 vertexColor;

uniform mat4 worldToClip;

out vec3 position;
out vec2 uv;
out vec3 color;

void main()
{
    position = vertexPosition;
    uv = vertexUv;
    color = vertexColor.rgb;
    gl_Position = worldToClip * vec4(vertexPosition, 1.0);
}
