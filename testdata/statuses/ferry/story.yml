story:
  artifactId: ferry
  version: 1.0.0
  saveVersion: 1
  title: The Last Ferry
  subtitle: A Crossing After Dark
  intro: the long road
