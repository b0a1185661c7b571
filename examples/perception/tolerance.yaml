# For a recording of perception_min. Set shift_px in that graph to 8, and the boxes fail.
topics:
  /percepmin/detector/detections:
    fields:
      boxes: {kind: bbox_iou, min_iou: 0.5}
      scores: {kind: max_abs, threshold: 0.05}
      class_ids: {kind: set_equal}
