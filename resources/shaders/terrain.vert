#version 330 core

in vec3 vertexPosition;
in vec4 vertexColor;
in vec4 vertexNormal;  // From 0 to 1, standing for -1 to 1.
in vec4 vertexOutward; // The same; away from the middle of its quad.

uniform mat4 worldToClip;
uniform vec2 pixelSize; // In world units: at distance 0, and its growth with distance.
uniform vec4 eye;       // With w = 0, the direction toward an orthographic one.
uniform float grain;    // The side of this mesh's cubes, in voxels.
uniform float voxelSize; // Positions here are in voxels.

out vec3 position;
flat out vec3 normal;
flat out vec3 color;

void main()
{
    normal = round(vertexNormal.xyz * 2.0 - 1.0);
    color = vertexColor.rgb;
    // Greedy quads meet in T-junctions, which leave cracks unless they overlap by a sliver of a pixel.
    float depth = abs((worldToClip * vec4(vertexPosition * voxelSize, 1.0)).w);
    float pixel = (pixelSize.x + pixelSize.y * depth) / voxelSize;
    position = vertexPosition + round(vertexOutward.xyz * 2.0 - 1.0) * pixel * 0.04;
    // Coarse cubes stand proud of the voxels. Sliding them back along the line of sight uncovers what is drawn
    // on the true ground, and moves no pixel.
    vec3 setback = normalize(position * voxelSize * eye.w - eye.xyz) * (grain - 1.0) * 1.5;
    gl_Position = worldToClip * vec4((position + setback) * voxelSize, 1.0);
}
