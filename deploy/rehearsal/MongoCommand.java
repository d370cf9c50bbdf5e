import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import org.bson.BsonDocument;

/** Stands in for mongosh: runs a command, given as JSON, in a database, and prints the answer. */
final class MongoCommand {
  static void main(String[] args) {
    try (MongoClient client = MongoClients.create(args[0])) {
      BsonDocument command = BsonDocument.parse(args[2]);
      System.out.println(client.getDatabase(args[1]).runCommand(command).toJson());
    }
  }
}
