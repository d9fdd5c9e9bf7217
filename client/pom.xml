<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.dengon</groupId>
    <artifactId>dengon-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>dengon-client</artifactId>
  <description>Opens dengon:// spaces</description>

  <dependencies>
    <dependency>
      <groupId>dev.dengon</groupId>
      <artifactId>dengon-wire</artifactId>
    </dependency>
  </dependencies>
</project>
