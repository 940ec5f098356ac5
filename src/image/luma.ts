/** The grey level of a colour by ITU-R BT.601, in OpenCV's 15-bit fixed point. */
export function luma(red: number, green: number, blue: number): number {
  return (Math.imul(red, 9798) + Math.imul(green, 19235) + Math.imul(blue, 3735) + 0x4000) >> 15;
}
