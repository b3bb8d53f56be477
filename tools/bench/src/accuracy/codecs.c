// Draws a picture, then takes it through stb's PNG and JPEG codecs and its resizer.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_image_write.h>

#define SIDE 768
#define CHANNELS 3

static unsigned char picture[SIDE * SIDE * CHANNELS], half[sizeof picture / 4], file[2 * sizeof picture];
static int file_size;

static void append(void *context, void *data, int size) {
  memcpy(file + file_size, data, size);
  file_size += size;
}

static int decode_and_shrink(void) {
  int width, height, channels;
  unsigned char *decoded = stbi_load_from_memory(file, file_size, &width, &height, &channels, CHANNELS);
  int worked = decoded && stbir_resize_uint8(decoded, width, height, 0, half, width / 2, height / 2, 0, CHANNELS);
  stbi_image_free(decoded);
  file_size = 0;
  return worked;
}

int main(void) {
  for (int at = 0; at < sizeof picture; at++) {
    int x = at / CHANNELS % SIDE, y = at / CHANNELS / SIDE;
    picture[at] = (x * x + y * y) / (300 + 200 * (at % CHANNELS)) + (x / 64 + y / 64) % 2 * (rand() % 16);
  }
  return !(stbi_write_png_to_func(append, NULL, SIDE, SIDE, CHANNELS, picture, 0) && decode_and_shrink() &&
           stbi_write_jpg_to_func(append, NULL, SIDE, SIDE, CHANNELS, picture, 85) && decode_and_shrink());
}
