/** What a model gives for each object beside its box. */
export type Extra = 'mask' | 'keypoints' | 'angle';

/** How one export lays out its boxes. */
export interface Layout {
  family: 'raw' | 'grid' | 'yolox' | 'columns' | 'end2end' | 'batched' | 'tensorrt';
  extra?: Extra;
}

export const LAYOUTS = {
  'yolov7-raw': { family: 'raw' },
  'yolov7-grid': { family: 'grid' },
  'yolov7-seg': { family: 'grid', extra: 'mask' },
  'yolov7-end2end': { family: 'batched' },
  'yolov7-tensorrt': { family: 'tensorrt' },
  yolox: { family: 'yolox' },
  yolov8: { family: 'columns' },
  'yolov8-seg': { family: 'columns', extra: 'mask' },
  'yolov8-pose': { family: 'columns', extra: 'keypoints' },
  'yolov8-obb': { family: 'columns', extra: 'angle' },
  end2end: { family: 'end2end' },
  'end2end-seg': { family: 'end2end', extra: 'mask' },
  'end2end-pose': { family: 'end2end', extra: 'keypoints' },
  'end2end-obb': { family: 'end2end', extra: 'angle' },
} as const satisfies Record<YoloFormat, Layout>;

/** A YOLO export's layout. v5 is `yolov7-grid`; v11 is `yolov8`; v10, 26 and `nms=True` are `end2end`. */
export type YoloFormat =
  | `yolov7-${'raw' | 'grid' | 'seg' | 'end2end' | 'tensorrt'}`
  | 'yolox'
  | `${'yolov8' | 'end2end'}${'' | '-seg' | '-pose' | '-obb'}`;

export const YOLO_FORMATS = /* @__PURE__ */ Object.keys(LAYOUTS) as YoloFormat[];

/** A published set of anchors, or widths and heights in input pixels, one list per head, finest first. */
export type Anchors = 'yolov7' | 'yolov7-tiny' | readonly (readonly number[])[];

export const ANCHORS = {
  yolov7: [
    [12, 16, 19, 36, 40, 28],
    [36, 75, 76, 55, 72, 146],
    [142, 110, 192, 243, 459, 401],
  ],
  'yolov7-tiny': [
    [10, 13, 16, 30, 33, 23],
    [30, 61, 62, 45, 59, 119],
    [116, 90, 156, 198, 373, 326],
  ],
};
