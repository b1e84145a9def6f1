// Where frames go on the stage. A frame's pixel always covers a whole number of the screen's, if the frame fits at all.

export interface Size {
  width: number;
  height: number;
}

/** Between the two frames of a pair, in their own pixels. */
const GAP = 4;
/** On a larger screen, a fitted frame takes larger pixels rather than more of them. */
const MOST_FITTED_PIXELS = 1_800_000;
const LONGEST_SIDE = 4096;

export interface Layout extends Size {
  /** The screen's pixels to each of the frame's: a whole number, or less than 1. */
  scale: number;
  /** Where the second frame of a pair begins. */
  second: [x: number, y: number];
}

/** `room` is in the screen's own pixels. A pair goes side by side or one above the other, whichever is roomier. */
export function layoutOf(room: Size, frame: Size, isPair: boolean): Layout {
  const isStacked = room.height * frame.width > room.width * frame.height;
  const second: Layout['second'] = !isPair ? [0, 0] : isStacked ? [0, frame.height + GAP] : [frame.width + GAP, 0];
  const [width, height] = [second[0] + frame.width, second[1] + frame.height];
  const scale = Math.min(room.width / width, room.height / height);
  return { width, height, second, scale: scale < 1 ? scale : Math.floor(scale) };
}

/** The frame that fills the room, with pixels `chunk` times their usual size. */
export function frameFilling(room: Size, chunk: number, isPair: boolean): Size {
  const scale = chunk * Math.max(Math.ceil(Math.sqrt((room.width * room.height) / MOST_FITTED_PIXELS)), 1);
  const side = (length: number, isShared: boolean) => {
    const whole = Math.floor(length / scale);
    return Math.min(Math.max(isShared ? (whole - GAP) >> 1 : whole, 1), LONGEST_SIDE);
  };
  const isStacked = room.height > room.width;
  return { width: side(room.width, isPair && !isStacked), height: side(room.height, isPair && isStacked) };
}
