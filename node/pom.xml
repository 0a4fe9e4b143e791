<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.pinrelay</groupId>
    <artifactId>pinrelay</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>pinrelay-node</artifactId>
  <description>The command line, the wiring and the end-to-end tests.</description>

  <dependencies>
    <dependency>
      <groupId>io.pinrelay</groupId>
      <artifactId>pinrelay-routing-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.pinrelay</groupId>
      <artifactId>pinrelay-telemetry-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.pinrelay</groupId>
      <artifactId>pinrelay-session-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.pinrelay</groupId>
      <artifactId>pinrelay-admin-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
    </dependency>
    <dependency>
      <groupId>io.vertx</groupId>
      <artifactId>vertx-junit5</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>4.4.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
