#version 330 core

in vec3 vertexPosition;
out vec2 texel;

void main()
{
    texel = vertexPosition.xz;
    gl_Position = vec4(texel.x * 2.0 - 1.0, 1.0 - texel.y * 2.0, 0.0, 1.0);
}
