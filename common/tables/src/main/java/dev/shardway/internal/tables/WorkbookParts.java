package dev.shardway.internal.tables;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The XML parts inside an .xlsx file, streamed within the size limit and checked by their CRC. */
final class WorkbookParts {
  /** Called at each opening tag. It may read on, up to that element's closing tag. */
  interface Visitor {
    void start(String element, XMLStreamReader xml) throws XMLStreamException;
  }

  /** A link from one part to another. {@code type} is the last word of its URI. */
  record Relation(String type, String part) {}

  private final ZipFile zip;
  private final Place file;
  private final Map<String, ZipEntry> entries = new HashMap<>();
  private final XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
  private long unpacked;

  WorkbookParts(ZipFile zip, Place file) {
    this.zip = zip;
    this.file = file;
    zip.stream().forEach(entry -> entries.put(key(entry.getName()), entry));
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // The JDK counts each &quot; against these, which would refuse a large ordinary workbook.
    factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
  }

  private static String key(String name) {
    return name.replace('\\', '/').replaceFirst("^/", "").toLowerCase(Locale.ROOT);
  }

  boolean has(String part) {
    return entries.containsKey(key(part));
  }

  /** The relations of {@code part} by their ids. Those of "/" lead to the workbook. */
  Map<String, Relation> relations(String part) throws IOException, XMLStreamException {
    Map<String, Relation> relations = new HashMap<>();
    int name = part.lastIndexOf('/') + 1;
    String list = part.substring(0, name) + "_rels/" + part.substring(name) + ".rels";
    if (has(list)) {
      visit(
          list,
          (element, xml) -> {
            if (element.equals("Relationship")
                && !attribute(xml, "TargetMode").equals("External")) {
              String type = attribute(xml, "Type");
              String target = attribute(xml, "Target").replace('\\', '/').replace(" ", "%20");
              relations.put(
                  attribute(xml, "Id"),
                  new Relation(
                      type.substring(type.lastIndexOf('/') + 1),
                      Objects.requireNonNullElse(URI.create(part).resolve(target).getPath(), "")));
            }
          });
    }
    return relations;
  }

  void visit(String part, Visitor visitor) throws IOException, XMLStreamException {
    ZipEntry entry = entries.get(key(part));
    if (entry == null) {
      throw new ZipException(part + " is missing");
    }
    unpacked += entry.getSize();
    if (unpacked > Limits.UNPACKED_BYTES) {
      throw file.mistake(
          "unpacks to more than the limit of " + (Limits.UNPACKED_BYTES >> 20) + " MiB");
    }
    checkIntact(entry);
    try (InputStream in = zip.getInputStream(entry)) {
      XMLStreamReader xml = factory.createXMLStreamReader(in);
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamReader.START_ELEMENT) {
          visitor.start(xml.getLocalName(), xml);
        }
      }
    }
  }

  /** ZipFile holds an entry to neither its stated size nor its checksum. */
  private void checkIntact(ZipEntry entry) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
      in.skipNBytes(entry.getSize());
      if (in.read() >= 0) {
        throw new ZipException(entry.getName() + " is larger than it says");
      }
      if (in.getChecksum().getValue() != entry.getCrc()) {
        throw new ZipException(entry.getName() + " fails its checksum");
      }
    }
  }

  /** In any namespace, since strict workbooks use others. Empty if there is none. */
  static String attribute(XMLStreamReader xml, String name) {
    return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
  }

  /** Visits the elements inside the current one. Each visit must end on its closing tag. */
  static void children(XMLStreamReader xml, Visitor visitor) throws XMLStreamException {
    for (int event = xml.next(); event != XMLStreamReader.END_ELEMENT; event = xml.next()) {
      if (event == XMLStreamReader.START_ELEMENT) {
        visitor.start(xml.getLocalName(), xml);
      }
    }
  }

  static void skip(XMLStreamReader xml) throws XMLStreamException {
    children(xml, (_, _) -> skip(xml));
  }

  /** The text of a string's runs, without its phonetic guides. */
  static String richText(XMLStreamReader xml) throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    children(
        xml,
        (element, _) -> {
          switch (element) {
            case "t" -> text.append(text(xml));
            case "r" -> text.append(richText(xml));
            default -> skip(xml);
          }
          checkLength(text);
        });
    return text.toString();
  }

  static String text(XMLStreamReader xml) throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    while (xml.next() != XMLStreamReader.END_ELEMENT) {
      if (xml.isStartElement()) {
        throw new XMLStreamException("<" + xml.getLocalName() + "> inside a value");
      }
      if (xml.getEventType() != XMLStreamReader.COMMENT && xml.hasText()) {
        checkLength(text.append(xml.getText()));
      }
    }
    return text.toString();
  }

  private static void checkLength(StringBuilder text) throws XMLStreamException {
    if (text.length() > Limits.CELL_LENGTH) {
      throw new XMLStreamException(
          "a cell is over the limit of " + Limits.CELL_LENGTH + " characters");
    }
  }
}
