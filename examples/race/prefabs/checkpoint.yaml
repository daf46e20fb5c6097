tags: [checkpoint]
components:
  TriggerLine: {width: 30, height: 6}
