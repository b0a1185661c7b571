schemas:
  DetectionArray:
    description: The objects in one image. Each has four numbers in boxes (x, y, width, height).
    fields:
      "float64[] boxes":
      "float64[] scores":
      "float64[] class_ids":
